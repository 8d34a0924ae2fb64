import { lazy, Suspense, useEffect, useEffectEvent, useState } from 'react'
import { useLocation, useNavigate } from 'react-router-dom'
import { splitPoolCode } from '../../../electron/domain/catalogue/codes.ts'
import { poolLink } from '../../../electron/domain/pools/schemas.ts'
import { describePlace } from '../../../electron/domain/tubes/grid.ts'
import type { Tube } from '../../../electron/domain/tubes/schemas.ts'
import { animalLink, isAnimalPage } from '../../ui/animal-link.ts'
import { appState, useCapability } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { notifyError, notifyWarning } from '../../ui/notify.tsx'
import { boxLink } from '../tubes/links.ts'
import { readScans } from './read-scans.ts'
import { deliverScan, isCovered, takeBoxScans } from '../../ui/use-scan.ts'
import { hasUnsaved } from '../../ui/use-unsaved.ts'

const ScannedRecord = lazy(() => import('./scanned-record.tsx'))

function isAtWork(): boolean {
  return isCovered() || hasUnsaved() || document.querySelector('main :is(form, [role="grid"])') !== null
}

/** A pile of scans would be lost by leaving its screen. A box saves each scan, and an inventory keeps them. */
function isGatheringScans(): boolean {
  const keepsThem = /^#\/armazenamento(\/conferencia)?(\?|$)/.test(window.location.hash)
  return !keepsThem && document.querySelector('[data-scan-field]') !== null
}

/** Leads to a scanned tube's animal. Over a form or a dialog it shows the record instead, so that the work stays as it is. */
export function Scanner() {
  const navigate = useNavigate()
  const hasAnimals = useCapability('animals')
  const [scanned, setScanned] = useState<Tube[] | null>(null)
  // A link in the record leads to another screen, which the record must not cover.
  const { key, pathname, search } = useLocation()
  const [screen, setScreen] = useState(key)
  if (key !== screen) {
    setScreen(key)
    setScanned(null)
  }

  /** Null unless the code is of one record, and the screen can be left. */
  const pageOf = useEffectEvent(async ([tube, ...others]: Tube[]) => {
    if (!tube || !hasAnimals || isAtWork() || others.some(({ record_id }) => record_id !== tube.record_id))
      return null
    const uuid = (await call('records.detail', { kind: 'sample', id: tube.record_id }))?.registro.host_uuid
    return uuid && !isAtWork()
      ? animalLink(uuid, { sampleId: tube.record_id, tubeId: others.length === 0 ? tube.id : null })
      : null
  })
  // The last tube's line must not stay marked as if it were this one's.
  const unmarkTube = useEffectEvent(() => {
    if (isAnimalPage() && search && !isAtWork()) void navigate(pathname, { replace: true })
  })
  const go = useEffectEvent((page: string) => void navigate(page))

  useEffect(
    () =>
      takeBoxScans((code) => {
        call('storage.findBox', { code }).then(
          (box) => {
            if (isAtWork() || isGatheringScans())
              notifyWarning(
                `Esta é a etiqueta da caixa ${describePlace(box)}. Termine o que está fazendo para abri-la.`,
              )
            else go(boxLink(box))
          },
          (error: unknown) => notifyError(error),
        )
      }),
    [],
  )

  useEffect(() => {
    let latest = ''
    async function open(code: string): Promise<void> {
      latest = code
      unmarkTube()
      if (splitPoolCode(code) && appState().connection.capabilities.includes('pools')) {
        setScanned(null)
        if (!isAtWork() && !isGatheringScans()) return go(poolLink(code.toUpperCase()))
        return notifyWarning(`${code} é a etiqueta de um pool. Termine o que está fazendo para abri-lo.`)
      }
      const found = await call('tubes.find', { code }).catch((error: unknown) => {
        if (code === latest) setScanned(null)
        throw error
      })
      const live = found.filter((tube) => !tube.in_bin)
      const page = await pageOf(live)
      if (code !== latest) return
      if (page) return go(page)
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
