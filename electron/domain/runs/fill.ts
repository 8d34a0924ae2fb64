/* Laying tubes and controls out on a plate. Each function returns new wells, and never covers a filled one unasked. */
import type { AssayRules } from './assay.ts'
import {
  type FillOrder,
  GRIDS,
  holdsSubject,
  type PlateFormat,
  type SubjectKind,
  type Well,
  wellNames,
} from './layout.ts'

export interface Filling {
  format: PlateFormat
  order: FillOrder
  replicates: number
  /** The first well to use. */
  start: string
}

export interface SubjectRef {
  kind: SubjectKind
  uuid: string
}

/** The free wells from `start` to the end, and then those before it. */
export function freeWells(
  wells: readonly Well[],
  { format, order, start }: Omit<Filling, 'replicates'>,
): string[] {
  const taken = new Set(wells.map(({ well }) => well))
  const names = wellNames(format, order)
  const from = Math.max(0, names.indexOf(start))
  return [...names.slice(from), ...names.slice(0, from)].filter((name) => !taken.has(name))
}

/** `left` are those for which there was no room. A tube gets all its replicates or none. */
export function layOut<S extends SubjectRef>(
  wells: readonly Well[],
  subjects: readonly S[],
  filling: Filling,
) {
  const { replicates } = filling
  const free = freeWells(wells, filling)
  const fitting = subjects.slice(0, Math.floor(free.length / replicates))
  const added = fitting.flatMap(({ kind, uuid }, index) =>
    free.slice(index * replicates, (index + 1) * replicates).map((well) => ({ well, kind, uuid })),
  )
  return { wells: [...wells, ...added], added, left: subjects.slice(fitting.length) }
}

type ControlNeeds = Pick<AssayRules, 'needs_negative_control' | 'needs_positive_control'>

export function missingControls(wells: readonly Well[], needs: ControlNeeds) {
  return (['negative', 'positive'] as const).filter(
    (kind) => needs[`needs_${kind}_control`] && !wells.some((well) => well.kind === kind),
  )
}

/** On a plate they take the last free wells, the positive last of all; on a rotor or in a list, the first. */
export function withControls(wells: readonly Well[], format: PlateFormat, needs: ControlNeeds): Well[] {
  const kinds = missingControls(wells, needs)
  const free = freeWells(wells, { format, order: 'row', start: '' })
  const places = GRIDS[format].lettered ? free.slice(Math.max(0, free.length - kinds.length)) : free
  return [...wells, ...kinds.flatMap((kind, index) => (places[index] ? { well: places[index], kind } : []))]
}

/** Every well stays where it is if the new format has them all. Otherwise they close ranks; null if they do not fit. */
export function inFormat(
  wells: readonly Well[],
  from: PlateFormat,
  to: PlateFormat,
  order: FillOrder,
): Well[] | null {
  const names = wellNames(to, order)
  if (wells.length > names.length) return null
  if (wells.some(holdsSubject) && wells.every(({ well }) => names.includes(well))) return [...wells]
  return inOrder(wells, from, order).map((each, index) => ({ ...each, well: names[index] ?? '' }))
}

function inOrder<W extends { well: string }>(
  wells: readonly W[],
  format: PlateFormat,
  order: FillOrder,
): W[] {
  const places = new Map(wellNames(format, order).map((well, index) => [well, index]))
  return wells.toSorted((a, b) => (places.get(a.well) ?? 0) - (places.get(b.well) ?? 0))
}
