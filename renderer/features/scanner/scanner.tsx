import { lazy, Suspense, useEffect, useEffectEvent, useState } from 'react'
import { useLocation } from 'react-router-dom'
import type { Tube } from '../../../electron/domain/tubes/schemas.ts'
import { call } from '../../ui/call.ts'
import { notifyError, notifyWarning } from '../../ui/notify.tsx'
import { readScans } from './read-scans.ts'
import { deliverScan } from '../../ui/use-scan.ts'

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
      const found = await call('tubes.find', { code }).catch((error: unknown) => {
        if (code === latest) setScanned(null)
        throw error
      })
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

  // Every open modal closes on Escape, and the one under the record may hold typing. This listener is older than theirs.
  const closeTopDialog = useEffectEvent((event: KeyboardEvent) => {
    const { key, target } = event
    if (!scanned || key !== 'Escape' || !(target instanceof Element)) return
    if (target.matches('[data-mantine-stop-propagation="true"]') || target.closest('[role="menu"]')) return
    event.stopImmediatePropagation()
    const top =
      target.closest('[aria-modal="true"]') ?? [...document.querySelectorAll('[aria-modal="true"]')].at(-1)
    top?.querySelector<HTMLElement>('.mantine-Modal-close')?.click()
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => closeTopDialog(event)
    window.addEventListener('keydown', listener, true)
    return () => window.removeEventListener('keydown', listener, true)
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
