/* Reads what an action says was taken, and when. */
import { parseValues } from '../../../domain/catalogue/parse-values.ts'
import { formatDate } from '../../../domain/parse/date.ts'
import { fold } from '../../../domain/text.ts'
import { type Amount, parseAmount } from '../../../domain/tubes/amounts.ts'
import { isFrozen, USED_UP } from '../../../domain/tubes/events.ts'
import type { ActionOf } from '../../../domain/tubes/schemas.ts'
import { invalid } from '../../platform/http/errors.ts'
import { wireContext } from '../../store/changes/input.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import type { Db } from '../../store/visibility/find.ts'
import { type Aliquot, type NewEvent, requireAtHand, requireEnough, requireOutsideBin } from './events.ts'

export function requireAmount(text: string, field = 'amount'): Amount {
  const amount = parseAmount(text)
  if (amount) return amount
  throw invalid({ [field]: ['Informe um número e a sua unidade, como 140 μL, 0,5 mL ou 25 mg.'] })
}

/** A slip in the year would put an event before its sample was taken. Either date may be a bare month or year. */
async function requireCollected(db: Db, tubes: readonly Aliquot[], date: string): Promise<void> {
  const samples = await rowsWhere(
    db,
    'samples',
    'id',
    tubes.map(({ sample_id }) => sample_id),
    ['id', 'event_date'],
  )
  const later = samples.find(({ event_date }) => String(event_date ?? '').slice(0, date.length) > date)
  if (!later) return
  const tube = tubes.find(({ sample_id }) => sample_id === later.id)
  throw invalid({
    event_date: [
      `A data é anterior à coleta do tubo ${tube?.tube_id}, em ${formatDate(String(later.event_date))}.`,
    ],
  })
}

export async function readOccasion(
  db: Db,
  tubes: readonly Aliquot[],
  { event_date, notes }: Omit<ActionOf<'thaw'>, 'action'>,
) {
  const { values, errors } = parseValues('tube_event', { event_date, notes }, await wireContext(db))
  if (Object.keys(errors).length > 0) throw invalid(errors)
  if (values.event_date) await requireCollected(db, tubes, values.event_date)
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
  await requireOutsideBin(db, tubes)
  const occasion = await readOccasion(db, tubes, action)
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
