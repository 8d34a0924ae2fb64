import { type RefObject, useCallback, useEffect, useEffectEvent, useState } from 'react'
import { AppError } from '../../../electron/domain/app-error.ts'
import { MAX_CHANGES } from '../../../electron/domain/changes/schemas.ts'
import { counted, formatCount } from '../../../electron/domain/counts.ts'
import { joinMessages } from '../../../electron/domain/text.ts'
import { call } from '../../ui/call.ts'
import { OUTDATED } from '../../ui/form/use-extras.ts'
import { type CheckRow, type GridRow, nextProblem, type Problem, tallyProblems } from '../../ui/grid/model.ts'
import type { SpreadsheetHandle } from '../../ui/grid/spreadsheet.tsx'
import { notifyError } from '../../ui/notify.tsx'
import { useInvalidate } from '../../ui/use-call.ts'
import type { Plan } from './plan.ts'
import { labelBatches, type Sourced, toChanges } from './to-changes.ts'
import type { Entry } from './use-entry.ts'

export interface Saved {
  counts: Plan['counts']
  batches: number[][]
}

type Refusals = Map<GridRow | undefined, Record<string, Problem>>

const PLACES_TAKEN =
  'Nada foi salvo: a caixa mudou enquanto você digitava. Confira as novas posições dos tubos e salve de novo.'

function obstacle({ plan, header, kitIsGone, sheet, check }: Entry): string | undefined {
  const { hosts, samples, tubes } = plan.counts
  if (hosts === 0) return 'Digite ou cole pelo menos um animal.'
  if (kitIsGone) return 'O kit desta grade foi excluído. Escolha outro, ou "Sem kit".'
  const inHeader = [
    ...Object.values(header.errors),
    ...Object.values(plan.ofHeader).flatMap(({ level, message }) => (level === 'error' ? message : [])),
  ]
  if (inHeader.length > 0) return `Nada foi salvo. No cabeçalho: ${inHeader[0]}`
  const { errors } = tallyProblems(sheet.rows, check)
  if (errors > 0) return `Nada foi salvo: a grade tem ${counted(errors, 'erro')}.`
  if (hosts + samples + tubes > MAX_CHANGES)
    return `Salve até ${formatCount(MAX_CHANGES)} animais, amostras e tubos de cada vez. A grade tem ${formatCount(hosts + samples + tubes)}.`
  return undefined
}

function refusalsOf(error: unknown, sent: readonly Sourced[], rows: readonly GridRow[]): Refusals {
  const refusals: Refusals = new Map()
  for (const [path, messages] of Object.entries((error instanceof AppError && error.fields) || {})) {
    const [, index, field = ''] = path.split('.')
    const source = sent[Number(index)]
    if (!source || field === 'box_position') continue
    const row = rows[source.row]
    refusals.set(row, {
      ...refusals.get(row),
      [source.column ?? field]: { level: 'error', message: joinMessages(messages) },
    })
  }
  return refusals
}

/** One save of the whole grid. What the server refuses shows on its cell, until that row is edited or saved again. */
export function useSave(entry: Entry, grid: RefObject<SpreadsheetHandle | null>) {
  const invalidate = useInvalidate()
  const [saving, setSaving] = useState(false)
  const [saved, setSaved] = useState<Saved | null>(null)
  const [refusals, setRefusals] = useState<Refusals>(new Map())
  const { check: ownCheck, settled } = entry

  async function store(): Promise<void> {
    const { plan, sheet, columns, header } = entry
    setSaved(null)
    const stop = obstacle(entry)
    if (stop) {
      const place = nextProblem(sheet.rows, columns, ownCheck, 'error')
      if (place) requestAnimationFrame(() => grid.current?.goTo(place))
      return notifyError(stop)
    }
    const sent = toChanges(plan, header.collector)
    try {
      const changes = sent.map(({ change }) => change)
      const { ids } = await call('changes.save', { changes }, { idempotencyKey: crypto.randomUUID() })
      entry.empty()
      setRefusals(new Map())
      setSaved({ counts: plan.counts, batches: labelBatches(sent, ids) })
    } catch (error) {
      const refused = refusalsOf(error, sent, sheet.rows)
      setRefusals(refused)
      const fields = Object.keys((error instanceof AppError && error.fields) || {})
      if (refused.size > 0)
        notifyError(`Nada foi salvo: o servidor recusou ${counted(refused.size, 'linha')}.`)
      else if (fields.some((path) => path.endsWith('.box_position'))) notifyError(PLACES_TAKEN)
      else notifyError(error, 'Erro ao salvar a grade')
    }
    entry.forget()
    void invalidate(...OUTDATED, 'tubes.', 'changes.')
  }

  // It starts from an effect, so that it sees the cell and the header that were being typed when it was asked for.
  const start = useEffectEvent(() => void store().finally(() => setSaving(false)))
  useEffect(() => {
    if (saving && settled) start()
  }, [saving, settled])

  const check = useCallback<CheckRow>(
    (row, index) => {
      const own = ownCheck(row, index)
      const refused = refusals.get(row)
      return refused ? { ...own, problems: { ...own.problems, ...refused } } : own
    },
    [ownCheck, refusals],
  )
  return { saving, saved, check, save: () => setSaving(true), dismiss: () => setSaved(null) }
}
