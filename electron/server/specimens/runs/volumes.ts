/* What a run takes from its tubes: its amount for each well. It is checked in the plan, and withdrawn at the release. */
import { type Well, wellsBySubject } from '../../../domain/runs/layout.ts'
import { type Amount, formatAmount, rounded } from '../../../domain/tubes/amounts.ts'
import { invalid } from '../../platform/http/errors.ts'
import { parsedRowsWhere } from '../../store/rows/look-up.ts'
import type { Stored } from '../../store/rows/rows.ts'
import type { Db } from '../../store/visibility/find.ts'
import { type Aliquot, fitsTube, type NewEvent, requireEnough } from '../tubes/events.ts'
import { requireAmount } from '../tubes/taking.ts'
import type { Held } from './subjects.ts'

interface Use {
  amount: string | null
  wells: readonly Well[]
}

/** A tube that is used up gave its part before that was written down. */
async function takings(
  db: Db,
  { amount, wells }: Use,
  subjects: Map<string, Held>,
): Promise<[Aliquot, Amount][]> {
  if (!amount) return []
  const each = requireAmount(amount)
  if (each.value === 0) throw invalid({ amount: ['A quantidade deve ser maior que zero.'] })
  const ids = [...subjects.values()].map(({ aliquot_id }) => aliquot_id)
  const tubes = (await parsedRowsWhere(db, 'aliquot', 'id', ids)) as unknown as Stored<'aliquot'>[]
  const replicates = wellsBySubject(wells)
  return tubes
    .filter(({ tube_status }) => tube_status !== 'esgotado')
    .map((tube) => [tube, { ...each, value: rounded(each.value * (replicates.get(tube.uuid)?.length ?? 0)) }])
}

export async function requireVolumes(db: Db, use: Use, subjects: Map<string, Held>): Promise<void> {
  for (const [tube, amount] of await takings(db, use, subjects))
    if (tube.tube_status !== 'enviado') requireEnough(tube, amount)
}

/** A tube may have been used or sent since the plan. That holds no result back: its event is then left to be checked. */
export async function withdrawals(db: Db, use: Use, subjects: Map<string, Held>): Promise<NewEvent[]> {
  return (await takings(db, use, subjects)).map(([tube, take]) => {
    const enough =
      tube.tube_status !== 'enviado' &&
      fitsTube(tube, take) &&
      take.value <= (tube[`remaining_${take.measure}`] ?? Infinity)
    return {
      tube,
      kind: 'withdrawal',
      ...(enough ? { take } : { amount_text: formatAmount(take), needs_check: true }),
    }
  })
}
