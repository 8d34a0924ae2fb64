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

/** The same contents in another format, in their order and with the controls where `withControls` puts them. Null if they do not fit. */
export function inFormat(wells: readonly Well[], format: PlateFormat, order: FillOrder): Well[] | null {
  const names = wellNames(format, order)
  if (wells.length > names.length) return null
  const controls = wells.filter((each) => !holdsSubject(each))
  const places = names.splice(GRIDS[format].lettered ? names.length - controls.length : 0, controls.length)
  return wells.map((each) => ({ ...each, well: (holdsSubject(each) ? names : places).shift() ?? '' }))
}
