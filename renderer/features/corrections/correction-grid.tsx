import { Alert, Box, Button, Group, Text } from '@mantine/core'
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react'
import type { AppError } from '../../../electron/domain/app-error.ts'
import { countRows } from '../../../electron/domain/changes/activity.ts'
import type { ChangeReply, RecordEntity, RequestedChange } from '../../../electron/domain/changes/schemas.ts'
import type { RowsToCorrect } from '../../../electron/domain/corrections/endpoints.ts'
import { confirm } from '../../ui/confirm.tsx'
import { CORRECTED } from '../../ui/corrections/outdated.ts'
import { counted } from '../../ui/format.ts'
import type { Lists } from '../../ui/grid/lists.ts'
import { type GridRow, nextProblem, perRow, type RowCheck, type TypedCell } from '../../ui/grid/model.ts'
import { Spreadsheet, type SpreadsheetHandle } from '../../ui/grid/spreadsheet.tsx'
import { useSheet } from '../../ui/grid/use-sheet.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'
import { useCarrySpecies } from '../hosts/other-captures.tsx'
import { type Edits, refusedCells, startCorrection } from './correction.ts'
import { ReviewDialog } from './review-dialog.tsx'
import { SetFieldDialog } from './set-field-dialog.tsx'

interface CorrectionGridProps {
  entity: RecordEntity
  found: RowsToCorrect
  lists: Lists
  /** What was typed before and not saved. */
  resumed: Edits
  onEdit(edits: Edits): void
  onTyping(cell: TypedCell | null): void
  /** Reads the rows again, and opens a new grid over them. */
  onReload(): void
}

export function CorrectionGrid({
  entity,
  found,
  lists,
  resumed,
  onEdit,
  onTyping,
  onReload,
}: CorrectionGridProps) {
  const [correction] = useState(() => startCorrection(entity, found.results, lists))
  const sheet = useSheet(() =>
    correction.rows.map((row) =>
      resumed[row.key] ? { ...row, cells: { ...row.cells, ...resumed[row.key] } } : row,
    ),
  )
  const grid = useRef<SpreadsheetHandle>(null)
  const [setting, setSetting] = useState(false)
  const [review, setReview] = useState<{ preview: ChangeReply; changes: RequestedChange[] } | null>(null)
  /** By row, so that what the server said of one goes when that row is edited. */
  const [refused, setRefused] = useState<ReadonlyMap<GridRow, RowCheck['problems']>>(new Map())
  const check = useMemo(
    () =>
      perRow((row) => {
        const checked = correction.check(row)
        return refused.has(row)
          ? { ...checked, problems: { ...checked.problems, ...refused.get(row) } }
          : checked
      }),
    [correction, refused],
  )
  const edits = useMemo(() => correction.editsIn(sheet.rows), [correction, sheet.rows])
  const edited = Object.keys(edits).length
  const keep = useEffectEvent(onEdit)
  useEffect(() => keep(edits), [edits])
  useUnsaved(edited > 0)

  const carrySpecies = useCarrySpecies()
  const trial = useAction('changes.save')
  const saving = useAction('changes.save', {
    invalidates: CORRECTED,
    onSuccess({ updated }, { changes }) {
      notifySuccess(
        `Correção gravada em ${countRows(updated) || 'nenhum registro'}. Para voltar atrás, abra Atividade.`,
      )
      onEdit({})
      onReload()
      const stored = new Map(found.results.map(({ uuid, values }) => [uuid, values]))
      void carrySpecies(
        changes.map(({ uuid, values }) => ({ before: stored.get(uuid) ?? {}, changed: values })),
      )
    },
  })
  const stale = [trial.error, saving.error].find((error) => error?.code === 'stale_version')

  async function preview(rows: readonly GridRow[]) {
    const problem = nextProblem(rows, correction.columns, correction.check, 'error')
    if (problem) {
      grid.current?.goTo(problem)
      return notifyError('Corrija as células com erro. Nada foi gravado.')
    }
    const changes = correction.changesIn(rows)
    if (changes.length === 0) return notifySuccess('Os registros já têm estes valores.')
    saving.reset()
    setRefused(new Map())
    await trial.mutateAsync({ changes, dry_run: true }).then(
      (reply) => setReview({ preview: reply, changes }),
      (error: AppError) => {
        const cells = refusedCells(error, changes, rows)
        setRefused(cells)
        if (error.code !== 'stale_version')
          notifyError(
            cells.size > 0 ? `Há erros em ${counted(cells.size, 'linha')}. Nada foi gravado.` : error,
          )
      },
    )
  }

  async function discard() {
    const message = `O que foi digitado em ${counted(edited, 'linha')} será perdido.`
    if (await confirm({ title: 'Descartar alterações', message, confirmLabel: 'Descartar', danger: true }))
      sheet.change(correction.rows)
  }

  return (
    <>
      <Group gap="xs">
        <Text size="sm" flex={1} role="status">
          {counted(sheet.rows.length, 'linha')}
          {edited > 0 && <b> · {counted(edited, 'alterada')}, ainda sem gravar</b>}
          {found.others > 0 &&
            ` · ${counted(found.others, 'registro de outra pessoa ficou', 'registros de outras pessoas ficaram')} de fora`}
        </Text>
        <Button variant="subtle" color="gray" disabled={edited === 0} onClick={() => void discard()}>
          Descartar
        </Button>
        <Button variant="default" onClick={() => setSetting(true)}>
          Alterar um campo em todas
        </Button>
        <Button disabled={edited === 0} loading={trial.isPending} onClick={() => void preview(sheet.rows)}>
          Revisar e gravar
        </Button>
      </Group>
      {stale && (
        <Alert color="yellow" py={6} px="sm">
          <Group gap="xs">
            <Text size="sm" flex={1}>
              {stale.message} Atualize: o que você digitou continua na grade, sobre os valores novos.
            </Text>
            <Button size="compact-sm" onClick={onReload}>
              Atualizar
            </Button>
          </Group>
        </Alert>
      )}
      <Box flex={1} mih={280} pos="relative">
        <Box pos="absolute" inset={0}>
          <Spreadsheet
            ref={grid}
            label="Grade de correção"
            sheet={sheet}
            columns={correction.columns}
            check={check}
            onTyping={onTyping}
          />
        </Box>
      </Box>
      {setting && (
        <SetFieldDialog
          columns={correction.columns}
          rows={sheet.rows}
          lists={lists}
          onClose={() => setSetting(false)}
          onSet={(rows) => {
            setSetting(false)
            sheet.change(rows)
            void preview(rows)
          }}
        />
      )}
      {review && !stale && (
        <ReviewDialog
          preview={review.preview}
          pending={saving.isPending || saving.isSuccess}
          error={saving.error}
          onSave={(reason) => saving.mutate({ changes: review.changes, reason })}
          onClose={() => setReview(null)}
        />
      )}
    </>
  )
}
