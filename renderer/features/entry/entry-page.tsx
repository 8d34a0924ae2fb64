import { Button, NativeSelect } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useRef, useState } from 'react'
import type { Kit } from '../../../electron/domain/entry/kits.ts'
import type { Batch } from '../../../electron/domain/preprinted/batch.ts'
import { userKey } from '../../../electron/domain/session/user.ts'
import { useCapability, useSession } from '../../ui/app-state.ts'
import type { Lists } from '../../ui/grid/lists.ts'
import type { GridColumn, GridRow } from '../../ui/grid/model.ts'
import { Spreadsheet, type SpreadsheetHandle } from '../../ui/grid/spreadsheet.tsx'
import { useLists } from '../../ui/grid/use-lists.ts'
import { notifyError } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { ErrorState, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'
import { ColumnsDialog } from './columns-dialog.tsx'
import { type EntryDraft, openDraft } from './draft.ts'
import { EntryHeader } from './entry-header.tsx'
import classes from './entry.module.css'
import { KitDialog } from './kit-dialog.tsx'
import { afterScan } from './labels.ts'
import { PreprintDialog } from './preprint-dialog.tsx'
import { describeCounts, SavedNotice } from './saved-notice.tsx'
import { useEntry } from './use-entry.ts'
import { useSave } from './use-save.ts'

const NO_BATCHES: readonly Batch[] = []

function onScan(row: GridRow, column: GridColumn, text: string): GridRow['cells'] | null {
  const scanned = afterScan(row, column, text)
  if (scanned?.refusal) notifyError(scanned.refusal)
  return scanned?.cells ?? null
}

interface EntryGridProps {
  draft: EntryDraft
  kits: readonly Kit[]
  /** Absent on a server that prints no labels ahead. */
  batches?: readonly Batch[]
  lists: Lists
}

function EntryGrid({ draft, kits, batches, lists }: EntryGridProps) {
  const grid = useRef<SpreadsheetHandle>(null)
  const entry = useEntry(draft, kits, batches ?? NO_BATCHES, lists)
  const { saving, saved, check, save, dismiss } = useSave(entry, grid)
  const [dialog, setDialog] = useState<'kit' | 'new-kit' | 'columns' | 'labels' | null>(null)
  const { kit, kitIsGone, settings, plan } = entry
  const close = () => setDialog(null)
  const chooseKit = (kitId: number | null) => entry.change({ kitId, columns: null })
  useUnsaved(plan.counts.hosts > 0)

  const actions = (
    <>
      <NativeSelect
        aria-label="Kit"
        w={240}
        disabled={saving}
        error={kitIsGone}
        value={String(settings.kitId ?? '')}
        data={[
          { value: '', label: 'Sem kit' },
          ...kits.map(({ id, name }) => ({ value: String(id), label: `Kit: ${name}` })),
          ...(kitIsGone ? [{ value: String(settings.kitId), label: 'Kit excluído' }] : []),
        ]}
        onChange={({ currentTarget: { value } }) => chooseKit(Number(value) || null)}
      />
      <Button.Group>
        <Button variant="default" disabled={!kit || saving} onClick={() => setDialog('kit')}>
          Editar kit
        </Button>
        <Button variant="default" disabled={saving} onClick={() => setDialog('new-kit')}>
          Novo kit
        </Button>
        <Button variant="default" disabled={saving} onClick={() => setDialog('columns')}>
          Colunas
        </Button>
        {batches && (
          <Button variant="default" disabled={saving} onClick={() => setDialog('labels')}>
            Etiquetas de campo
          </Button>
        )}
      </Button.Group>
      <Button loading={saving} onClick={save}>
        Salvar tudo
      </Button>
    </>
  )
  const description =
    plan.counts.hosts > 0
      ? `${describeCounts(plan.counts)}, em rascunho neste computador.`
      : 'Uma linha por animal. Digite, ou cole do Excel.'

  return (
    <Page title="Entrada em grade" description={description} actions={actions}>
      {saved && <SavedNotice saved={saved} onClose={dismiss} />}
      <div className={classes.work} inert={saving}>
        <EntryHeader entry={entry} lists={lists} />
        <div className={classes.sheet}>
          <Spreadsheet
            ref={grid}
            label="Animais"
            sheet={entry.sheet}
            columns={entry.columns}
            check={check}
            onTyping={draft.keepCell}
            onScan={batches && onScan}
          />
        </div>
      </div>
      {dialog === 'labels' && batches && <PreprintDialog kit={kit} batches={batches} onClose={close} />}
      {dialog === 'columns' && (
        <ColumnsDialog
          chosen={entry.chosen}
          kit={kit}
          onChosen={(columns) => entry.change({ columns })}
          onClose={close}
        />
      )}
      {(dialog === 'kit' || dialog === 'new-kit') && (
        <KitDialog
          kit={dialog === 'kit' ? kit : undefined}
          columns={entry.chosen}
          onDone={chooseKit}
          onClose={close}
        />
      )}
    </Page>
  )
}

export default function EntryPage() {
  const { user } = useSession()
  const person = user ? userKey(user) : ''
  const [visit] = useState(() => crypto.randomUUID())
  const draft = useQuery({
    queryKey: ['entry-draft', person, visit],
    queryFn: () => openDraft(person),
    staleTime: 'static',
    gcTime: 0,
  })
  const kits = useCall('kits.list', undefined)
  const preprints = useCapability('preprinted')
  const batches = useCall('preprinted.list', undefined, { enabled: preprints })
  const lists = useLists()
  if (draft.data && kits.data && lists && (batches.data || !preprints))
    return <EntryGrid key={person} draft={draft.data} kits={kits.data} batches={batches.data} lists={lists} />
  const failed = [draft, kits, batches].find(({ error }) => error)
  return failed ? (
    <ErrorState title="Erro ao abrir a grade" error={failed.error} onRetry={failed.refetch} />
  ) : (
    <LoadingState />
  )
}
