import type { Values } from '../catalogue/entities.ts'

/** A `loan` is anything that leaves in a shipment. An `undo` takes back the event that it `reverses`. */
export const TUBE_EVENT_KINDS = [
  'withdrawal',
  'derivation',
  'thaw',
  'move',
  'loan',
  'return',
  'correction',
  'disposal',
  'failure',
  'undo',
] as const

export type TubeEventKind = (typeof TUBE_EVENT_KINDS)[number]

/** The events that were not taken back, without those that took the others back. */
export function standing<E extends { uuid: string; kind: string | null; reverses: string | null }>(
  events: readonly E[],
): E[] {
  const reversed = new Set(events.map(({ reverses }) => reverses))
  return events.filter(({ kind, uuid }) => kind !== 'undo' && !reversed.has(uuid))
}

const COLD = /congel|freezer|nitrog|gelo|-\s?(20|70|80)\b/i

/** It is in a freezer, or its preparation or its written place says that it is frozen. */
export function isFrozen(
  tube: Pick<Values<'aliquot'>, 'freezer' | 'preparations' | 'storage_location'>,
): boolean {
  return Boolean(tube.freezer) || COLD.test(`${tube.preparations} ${tube.storage_location}`)
}
