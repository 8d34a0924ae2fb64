import { type RefObject, useCallback, useEffect, useEffectEvent, useRef, useState } from 'react'
import { AppError, isConnectionError } from '../../../electron/domain/app-error.ts'
import { MAX_CHANGES } from '../../../electron/domain/changes/schemas.ts'
import { counted, formatCount } from '../../../electron/domain/counts.ts'
import { joinMessages } from '../../../electron/domain/text.ts'
import { call } from '../../ui/call.ts'
import { OUTDATED } from '../../ui/form/use-extras.ts'
import { type CheckRow, type GridRow, nextProblem, type Problem, tallyProblems } from '../../ui/grid/model.ts'
import type { SpreadsheetHandle } from '../../ui/grid/spreadsheet.tsx'
import { notifyError, notifyWarning } from '../../ui/notify.tsx'
import { useInvalidate } from '../../ui/use-call.ts'
import type { Plan } from './plan.ts'
import { labelBatches, type Sourced, toChanges } from './to-changes.ts'
import { type Typed, typedSince } from './unanswered.ts'
import type { Entry } from './use-entry.ts'

export interface Saved {
  counts: Plan['counts']
  batches: number[][]
}

interface Attempt extends Typed {
  sent: Sourced[]
  counts: Plan['counts']
  idempotencyKey: string
}

type Refusals = Map<GridRow | undefined, Record<string, Problem>>

const PLACES_TAKEN =
  'Nada foi salvo: a caixa mudou enquanto você digitava. Confira as novas posições dos tubos e salve de novo.'

const MAYBE_SAVED =
  'A tentativa que ficou sem resposta pode ter sido salva. Se um ID já existe, procure-o no Banco de Amostras antes de trocá-lo.'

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
  const unanswered = useRef<Attempt | null>(null)
  const { check: ownCheck, settled } = entry

  function newAttempt(): Attempt | null {
    const { plan, sheet, columns, header, settings } = entry
    const stop = obstacle(entry)
    if (stop) {
      const place = nextProblem(sheet.rows, columns, ownCheck, 'error')
      if (place) requestAnimationFrame(() => grid.current?.goTo(place))
      notifyError(stop)
      return null
    }
    const sent = toChanges(plan, header.collector)
    return { rows: sheet.rows, settings, sent, counts: plan.counts, idempotencyKey: crypto.randomUUID() }
  }

  async function store(): Promise<void> {
    setSaved(null)
    const earlier = unanswered.current
    const added = earlier && typedSince(earlier, { rows: entry.sheet.rows, settings: entry.settings })
    const attempt = added ? earlier : newAttempt()
    if (!attempt) return
    const { rows, sent, counts, idempotencyKey } = attempt
    try {
      const changes = sent.map(({ change }) => change)
      const { ids } = await call('changes.save', { changes }, { idempotencyKey })
      entry.keepOnly(added ?? [])
      setRefusals(new Map())
      setSaved({ counts, batches: labelBatches(sent, ids) })
      if (added?.length) notifyWarning('Falta salvar as linhas digitadas depois, que ficaram na grade.')
    } catch (error) {
      if (isConnectionError(error)) {
        // The boxes are not read again: if the save arrived, its own tubes would push the places shown further on.
        unanswered.current = attempt
        return notifyError(error, 'Erro ao salvar a grade')
      }
      const refused = refusalsOf(error, sent, rows)
      setRefusals(refused)
      const fields = Object.keys((error instanceof AppError && error.fields) || {})
      if (refused.size > 0)
        notifyError(`Nada foi salvo: o servidor recusou ${counted(refused.size, 'linha')}.`)
      else if (fields.some((path) => path.endsWith('.box_position'))) notifyError(PLACES_TAKEN)
      else notifyError(error, 'Erro ao salvar a grade')
      if (earlier && !added) notifyWarning(MAYBE_SAVED)
    }
    unanswered.current = null
    entry.forget()
    void invalidate(...OUTDATED, 'tubes.', 'changes.', 'preprinted.')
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
