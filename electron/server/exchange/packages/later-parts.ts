/* A tube that was lent with 500 μL may come home as 200 μL and, later, 300 μL. The first part ends the loan, and the second adds to its return. */
import type { Condition } from '../../../domain/shipments/schemas.ts'
import { type Amount, formatAmount, parseAmount, rounded } from '../../../domain/tubes/amounts.ts'
import { standing } from '../../../domain/tubes/events.ts'
import { itemChange } from '../../specimens/shipments/prepare.ts'
import type { dispatchesOf } from '../../specimens/shipments/read.ts'
import { takenBy } from '../../specimens/shipments/send.ts'
import type { NewEvent } from '../../specimens/tubes/events.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { TubeEvent } from '../../store/rows/tube-events.ts'

export type Dispatch = Awaited<ReturnType<typeof dispatchesOf>>[number]

export interface LaterPart {
  event: NewEvent
  change: Change
}

/** Whether a package tells of the very return that someone typed: no package has followed it, and this one had left by then. */
export function wasRecordedByHand(
  ended: readonly Dispatch[],
  events: readonly TubeEvent[],
  sent: string | null,
) {
  const life = standing(events)
  return ended.some(({ shipment_uuid, returned_date }) => {
    const at = life.findLastIndex(({ kind, part_of }) => kind === 'return' && part_of === shipment_uuid)
    const followed = at >= 0 && life.slice(at).some(({ kind }) => kind === 'receipt')
    return !followed && (sent ?? '') <= (returned_date ?? '')
  })
}

/** A return with no amount that can be read gave back all that was taken. */
function stillAway(item: Dispatch): { away: Amount; back: number }[] {
  const returned = parseAmount(item.returned_amount ?? '')
  return takenBy(item).flatMap(({ measure, value }) => {
    const back = item.condition === 'empty' ? 0 : returned?.measure === measure ? returned.value : value
    return back < value ? { away: { measure, value: rounded(value - back) }, back } : []
  })
}

/** Deals what arrived among the loans that ended short. None gets back more than it took. */
export function laterParts(
  ended: readonly Dispatch[],
  arrived: readonly Amount[],
  condition: Condition,
  day: string,
): LaterPart[] {
  const left = new Map(arrived.map(({ measure, value }) => [measure, value]))
  return ended.toReversed().flatMap((item) => {
    const parts = stillAway(item).flatMap(({ away: { measure, value: away }, back }) => {
      const value = Math.min(away, left.get(measure) ?? 0)
      left.set(measure, rounded((left.get(measure) ?? 0) - value))
      return value > 0 ? { add: { measure, value }, total: { measure, value: rounded(back + value) } } : []
    })
    if (parts.length === 0) return []
    const returned_amount = parts.map(({ total }) => formatAmount(total)).join(' e ')
    const event: NewEvent = {
      tube: { id: item.tube_id },
      kind: 'return',
      event_date: day,
      part_of: item.shipment_uuid,
      add: parts.map(({ add }) => add),
    }
    return { event, change: itemChange(item, { returned_amount, condition }) }
  })
}
