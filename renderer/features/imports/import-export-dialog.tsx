import { Modal, Tabs } from '@mantine/core'
import { IconFileExport, IconFileImport } from '@tabler/icons-react'
import { useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from 'react'
import { isClean, resultTitle, resultTotals } from '../../../electron/domain/imports/result.ts'
import type { RecordFilter } from '../../../electron/domain/records/filter.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { useUnsaved } from '../../ui/use-unsaved.ts'
import { ExportPanel } from '../exports/export-panel.tsx'
import { ChooseStep } from './choose-step.tsx'
import { ImportHistory } from './history/import-history.tsx'
import { hasEdits, ImportFlow } from './import-flow.ts'
import { MappingStep } from './mapping/mapping-step.tsx'
import { ResultStep } from './result-step.tsx'
import { ReviewStep } from './review/review-step.tsx'
import { useOutdateRecords } from './use-outdate-records.ts'
import { keepEdits } from './unfinished-import.ts'
import { UploadStep } from './upload-step.tsx'

const CLOSE_AFTER_SUCCESS_MS = 2000

interface DialogProps {
  opened: boolean
  tab: 'import' | 'export'
  onClose: () => void
  /** The list's filters, which the export can follow. */
  filters?: RecordFilter
  /** A file to start with, and what to tell once rows were written. */
  file?: FileHandle
  onImported?: (clean: boolean) => void
}

export function ImportExportDialog({ opened, ...props }: DialogProps) {
  return opened ? <OpenDialog {...props} /> : null
}

function OpenDialog({
  tab: firstTab,
  onClose,
  filters,
  file: firstFile,
  onImported,
}: Omit<DialogProps, 'opened'>) {
  const outdateRecords = useOutdateRecords()
  const [tab, setTab] = useState<string | null>(firstTab)
  const [showHistory, setShowHistory] = useState(false)
  const [flow] = useState(
    () =>
      new ImportFlow({
        onImported(result) {
          outdateRecords()
          onImported?.(isClean(result))
          if (isClean(result)) notifySuccess(`${resultTitle(result)}\n${resultTotals(result)}`)
        },
        onResumed: () =>
          notifySuccess('Os ajustes e as correções que você deixou neste arquivo foram retomados.'),
        onUnseenTrouble: notifyError,
      }),
  )
  const state = useSyncExternalStore(flow.subscribe, flow.state)
  const { step, file, work, result } = state
  useEffect(() => flow.attach(), [flow])
  useEffect(() => void (firstFile && flow.start(firstFile)), [flow, firstFile])

  const edited = hasEdits(state)
  useUnsaved(edited)

  const succeeded = result !== null && isClean(result) && tab === 'import'
  const closeNow = useEffectEvent(onClose)
  useEffect(() => {
    if (!succeeded) return
    const timer = setTimeout(() => closeNow(), CLOSE_AFTER_SUCCESS_MS)
    return () => clearTimeout(timer)
  }, [succeeded])

  // The Escape that dismisses the question also reaches this dialog.
  const asking = useRef(false)
  async function leave(then: () => void): Promise<void> {
    if (asking.current) return
    asking.current = true
    const agreed =
      !edited ||
      (await confirm({
        title: 'Sair desta importação?',
        message: 'Nada foi gravado ainda. Os ajustes e as correções feitos aqui serão descartados.',
        confirmLabel: 'Descartar e sair',
        cancelLabel: 'Continuar aqui',
        danger: true,
      }))
    setTimeout(() => (asking.current = false))
    if (!agreed) return
    if (edited) keepEdits(null)
    then()
  }

  const importing = work?.task === 'import'
  const wide = tab === 'import' && (step === 'mapping' || step === 'review')
  const changeFile = () => void leave(() => flow.reset())

  function importTab() {
    if (showHistory) return <ImportHistory onBack={() => setShowHistory(false)} />
    if (!file || step === 'choose')
      return <ChooseStep flow={flow} state={state} onShowHistory={() => setShowHistory(true)} />
    const props = { flow, state, file }
    if (step === 'mapping') return <MappingStep {...props} onChangeFile={changeFile} />
    if (step === 'review') return <ReviewStep {...props} onChangeFile={changeFile} />
    return step === 'upload' ? <UploadStep {...props} /> : <ResultStep {...props} onClose={onClose} />
  }

  return (
    <Modal
      opened
      title="Importar / Exportar dados"
      size={wide ? 1600 : 880}
      xOffset={16}
      yOffset={16}
      closeOnClickOutside={false}
      closeOnEscape={!importing}
      closeButtonProps={{ disabled: importing }}
      onClose={() => void leave(onClose)}
      styles={{ header: { minHeight: 48, paddingBlock: 8 } }}
    >
      <Tabs value={tab} onChange={setTab} keepMountedMode="display-none">
        <Tabs.List mb="sm">
          <Tabs.Tab value="import" leftSection={<IconFileImport size={16} />}>
            Importar
          </Tabs.Tab>
          <Tabs.Tab value="export" leftSection={<IconFileExport size={16} />}>
            Exportar
          </Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="import">{importTab()}</Tabs.Panel>
        <Tabs.Panel value="export">
          <ExportPanel filters={filters} />
        </Tabs.Panel>
      </Tabs>
    </Modal>
  )
}
