/* Reads what an action says was taken, and when. */
import { parseValues } from '../../../domain/catalogue/parse-values.ts'
import { fold } from '../../../domain/text.ts'
import { type Amount, parseAmount } from '../../../domain/tubes/amounts.ts'
import { isFrozen, USED_UP } from '../../../domain/tubes/events.ts'
import type { ActionOf } from '../../../domain/tubes/schemas.ts'
import { invalid } from '../../platform/http/errors.ts'
import { wireContext } from '../../store/changes/input.ts'
import type { Db } from '../../store/visibility/find.ts'
import { type Aliquot, type NewEvent, requireAtHand, requireEnough } from './events.ts'

export function requireAmount(text: string, field = 'amount'): Amount {
  const amount = parseAmount(text)
  if (amount) return amount
  throw invalid({ [field]: ['Informe um número e a sua unidade, como 140 μL, 0,5 mL ou 25 mg.'] })
}

export async function readOccasion(db: Db, { event_date, notes }: Omit<ActionOf<'thaw'>, 'action'>) {
  const { values, errors } = parseValues('tube_event', { event_date, notes }, await wireContext(db))
  if (Object.keys(errors).length > 0) throw invalid(errors)
  return { event_date: values.event_date, notes: values.notes }
}

/** For each tube, the event of taking the action's amount from it. */
export async function takings(
  db: Db,
  tubes: readonly Aliquot[],
  action: ActionOf<'withdraw' | 'derive'>,
): Promise<NewEvent[]> {
  const take = fold(action.amount) === 'tudo' ? 'all' : requireAmount(action.amount)
  if (take !== 'all' && take.value === 0) throw invalid({ amount: ['A quantidade deve ser maior que zero.'] })
  const occasion = await readOccasion(db, action)
  return tubes.map((tube) => {
    if (take !== 'all' && tube.tube_status !== 'enviado') requireEnough(tube, take)
    requireAtHand(tube)
    return {
      tube,
      kind: action.action === 'derive' ? 'derivation' : 'withdrawal',
      ...occasion,
      take,
      thawed: action.thawed ?? isFrozen(tube),
      ...(take === 'all' && { set: USED_UP }),
    }
  })
}
