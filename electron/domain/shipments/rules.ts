import { isBefore } from '../catalogue/warnings.ts'
import { fold } from '../text.ts'
import type { Item, Shipment, ShipmentState } from './schemas.ts'

export const AWAY_STATES = ['sent', 'partly_returned'] as const satisfies ShipmentState[]

export function hasLeft({ state }: Pick<Shipment, 'state'>): boolean {
  return state !== 'prepared' && state !== 'checked'
}

export function isAway({ state }: Pick<Shipment, 'state'>): boolean {
  return AWAY_STATES.some((away) => away === state)
}

export function isOverdue(shipment: Pick<Shipment, 'state' | 'return_due_date'>, today: string): boolean {
  return isAway(shipment) && shipment.return_due_date !== null && isBefore(shipment.return_due_date, today)
}

export function isAbroad({ country }: Pick<Shipment, 'country'>): boolean {
  return !['', 'brasil', 'brazil', 'br', 'bra'].includes(fold(country ?? '').trim())
}

/** "REM-260314-7F3A2C": the day it was prepared and the end of its UUID, so that no two sites need to agree on a number. */
export function shipmentCode(day: string, uuid: string): string {
  return `REM-${day.slice(2).replaceAll('-', '')}-${uuid.slice(-6).toUpperCase()}`
}

export function describeSent({ whole, amount }: Pick<Item, 'whole' | 'amount'>): string {
  if (!whole) return amount ?? 'Uma parte'
  return amount ? `Tubo inteiro (${amount})` : 'Tubo inteiro'
}

export function shipmentLink(uuid: string): string {
  return `/remessas/${uuid}`
}

/** The state that its tubes put a shipment in, unless someone closed it. */
export function stateOf(
  left: boolean,
  items: readonly { checked?: unknown; returned_date?: unknown }[],
): ShipmentState {
  if (!left) return items.every(({ checked }) => checked) ? 'checked' : 'prepared'
  const returned = items.filter(({ returned_date }) => returned_date).length
  if (returned === 0) return 'sent'
  return returned < items.length ? 'partly_returned' : 'closed'
}
