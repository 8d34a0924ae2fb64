import { lazy, Suspense, useEffect } from 'react'
import type { RecordFilter } from '../../../electron/domain/records/filter.ts'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { useInvalidate } from '../../ui/use-call.ts'
import type { RecordActions } from './record-actions.tsx'
import type { ListState } from './use-list-state.ts'

const DetailsDialog = lazy(() => import('./details-dialog.tsx'))
const RequestInfoDialog = lazy(() => import('./request-info-dialog.tsx'))
const RequestDialog = lazy(() => import('../shipments/request-dialog.tsx'))
const EditRecordModal = lazy(async () => ({
  default: (await import('../deposit/edit-record-modal.tsx')).EditRecordModal,
}))
const EditHostModal = lazy(async () => ({
  default: (await import('../deposit/edit-host-modal.tsx')).EditHostModal,
}))
const CorrectSpeciesDialog = lazy(async () => ({
  default: (await import('../hosts/correct-species-dialog.tsx')).CorrectSpeciesDialog,
}))
const ImportExportDialog = lazy(async () => ({
  default: (await import('../imports/import-export-dialog.tsx')).ImportExportDialog,
}))

/** The dialogs that no link opens. A record's details and its editor are in the address. */
export type Dialog =
  // With no filter of its own it follows the list's, which may still be changing at the click.
  | { name: 'import' | 'export'; filter?: RecordFilter }
  | { name: 'request' | 'request-sample'; record: ListedRecord }
  | { name: 'host' | 'edit-host'; record: ListedRecord }
  | { name: 'species'; recordIds?: number[]; hostIds?: number[] }

interface RecordDialogsProps {
  state: ListState
  dialog: Dialog | null
  listed: ListedRecord[]
  actionsFor: Record<'sample' | 'host', RecordActions>
  /** A corrected batch must not stay selected, unseen, and take the next batch's species too. */
  onSelectionUsed: () => void
  onClose: () => void
}

export function RecordDialogs({
  state,
  dialog,
  listed,
  actionsFor,
  onSelectionUsed,
  onClose,
}: RecordDialogsProps) {
  const invalidate = useInvalidate()
  const refresh = (): void => void invalidate('records.')
  function closeAndRefresh(): void {
    onClose()
    refresh()
  }
  const { registro, edit, change } = state

  // These dialogs are mounted open and unmounted on closing, so Mantine never hands the focus back by itself.
  const anyOpen = dialog !== null || registro !== undefined || edit !== undefined
  useEffect(() => {
    const opener = document.activeElement
    if (anyOpen && opener instanceof HTMLElement) return () => opener.focus({ preventScroll: true })
  }, [anyOpen])

  return (
    <Suspense>
      {registro !== undefined && edit === undefined && !dialog && (
        <DetailsDialog
          key={registro}
          subject={{ kind: 'sample', id: registro }}
          listed={listed.find(({ id }) => id === registro)}
          actions={actionsFor.sample}
          onClose={() => change({ registro: undefined })}
        />
      )}
      {edit !== undefined && (
        <EditRecordModal
          key={edit}
          recordId={edit}
          onSaved={refresh}
          onClose={() => {
            change({ edit: undefined })
            refresh()
          }}
        />
      )}
      {dialog?.name === 'host' && (
        <DetailsDialog
          subject={{ kind: 'host', id: dialog.record.id }}
          listed={dialog.record}
          actions={actionsFor.host}
          onClose={onClose}
        />
      )}
      {dialog?.name === 'edit-host' && <EditHostModal hostId={dialog.record.id} onClose={closeAndRefresh} />}
      {dialog?.name === 'request' && <RequestInfoDialog record={dialog.record} onClose={onClose} />}
      {dialog?.name === 'request-sample' && (
        <RequestDialog samples={[dialog.record]} filter={state.filter} onClose={onClose} />
      )}
      {dialog?.name === 'species' && (
        <CorrectSpeciesDialog
          recordIds={dialog.recordIds}
          hostIds={dialog.hostIds}
          onClose={onClose}
          onSaved={() => {
            onSelectionUsed()
            refresh()
          }}
        />
      )}
      {(dialog?.name === 'import' || dialog?.name === 'export') && (
        <ImportExportDialog
          opened
          tab={dialog.name}
          filters={dialog.filter ?? state.filter}
          onClose={closeAndRefresh}
        />
      )}
    </Suspense>
  )
}
