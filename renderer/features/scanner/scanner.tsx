import { lazy, Suspense, useEffect, useState } from 'react'
import { useLocation } from 'react-router-dom'
import type { Tube } from '../../../electron/domain/storage/schemas.ts'
import { call } from '../../ui/call.ts'
import { notifyError, notifyWarning } from '../../ui/notify.tsx'
import { readScans } from './read-scans.ts'
import { deliverScan } from './use-scan.ts'

const ScannedRecord = lazy(() => import('./scanned-record.tsx'))

/** Opens a scanned tube's record over whatever is on screen, so that a half-filled form stays as it is. */
export function Scanner() {
  const [scanned, setScanned] = useState<Tube[] | null>(null)
  // A link in the record leads to another screen, which the record must not cover.
  const { key } = useLocation()
  const [screen, setScreen] = useState(key)
  if (key !== screen) {
    setScreen(key)
    setScanned(null)
  }

  useEffect(() => {
    let latest = ''
    async function open(code: string): Promise<void> {
      latest = code
      const found = await call('storage.find', code)
      if (code !== latest) return
      const live = found.filter((tube) => !tube.in_bin)
      // The last tube's record must not stay on screen as if it were this one's.
      setScanned(live.length > 0 ? live : null)
      if (found.length === 0) notifyWarning(`Nenhum tubo ou amostra tem o código "${code}".`)
      else if (live.length === 0) notifyWarning(`O registro de "${code}" está na lixeira.`)
    }
    return readScans((code) =>
      deliverScan(code, () => void open(code).catch((error: unknown) => notifyError(error))),
    )
  }, [])

  return (
    <Suspense>
      {scanned && (
        <ScannedRecord
          key={scanned.map(({ code }) => code).join()}
          tubes={scanned}
          onClose={() => setScanned(null)}
        />
      )}
    </Suspense>
  )
}
