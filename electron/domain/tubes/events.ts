import type { LooseValues, Values } from '../catalogue/entities.ts'
import { BUILT_IN_VOCABULARIES, termLabel } from '../catalogue/vocabularies.ts'
import { formatAmount, isEmpty, MEASURES, remainingOf } from './amounts.ts'
import { describePlace } from './grid.ts'

/** A `loan` is anything that leaves in a shipment, and a `receipt` what arrives with a package. An `undo` takes back the event that it `reverses`. */
export const TUBE_EVENT_KINDS = [
  'withdrawal',
  'derivation',
  'thaw',
  'move',
  'loan',
  'return',
  'receipt',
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

export const NOWHERE = { freezer: null, rack: null, box: null, box_position: null }
export const USED_UP = { ...NOWHERE, tube_status: 'esgotado' }

/** What a change of amount does to a tube: an emptied one frees its position, and one that holds something again is back. */
export function followAmount(tube: LooseValues): LooseValues {
  const left = remainingOf({ ...tube, tube_status: null })
  const status = tube.tube_status ?? 'armazenado'
  if (isEmpty(left)) return status === 'armazenado' ? USED_UP : {}
  return status === 'esgotado' && (left.remaining_ul || left.remaining_mg)
    ? { tube_status: 'armazenado' }
    : {}
}

export function placeOf(tube: LooseValues): string | null {
  const part = (name: string) => (tube[name] ? String(tube[name]) : null)
  const place = {
    freezer: part('freezer'),
    rack: part('rack'),
    box: part('box'),
    box_position: part('box_position'),
  }
  return describePlace(place) || null
}

type Event = Values<'tube_event'>

/** The event that takes this one back. */
export function reversalOf(event: Event): LooseValues {
  const negated = (value: number | null) => (value ? -value : null)
  return {
    kind: 'undo',
    reverses: event.uuid,
    change_ul: negated(event.change_ul),
    change_mg: negated(event.change_mg),
    thaws: negated(event.thaws),
    from_place: event.to_place,
    to_place: event.from_place,
    derived_tube: event.derived_tube,
    part_of: event.part_of,
  }
}

export function eventLabel(kind: string | null): string {
  return termLabel(BUILT_IN_VOCABULARIES.tube_event, kind ?? '')
}

/** "−140 μL", or the amount as it was typed. */
export function describeChange(event: Pick<Event, 'change_ul' | 'change_mg' | 'amount_text'>): string {
  const changes = MEASURES.flatMap((measure) => {
    const value = event[`change_${measure}`]
    return value ? `${value < 0 ? '−' : '+'}${formatAmount({ value: Math.abs(value), measure })}` : []
  })
  return changes.join(' e ') || (event.amount_text ?? '')
}
