/* What depends on more than one row: repeated ids, recaptures, and each tube's place. It is one quick pass. */
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import type { KnownCapture } from '../../../electron/domain/entry/endpoints.ts'
import { type KitSample, kitSampleKey } from '../../../electron/domain/entry/kits.ts'
import { animalId, markInstitution } from '../../../electron/domain/hosts/animal.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { fold } from '../../../electron/domain/text.ts'
import { describePlace, positionsOf } from '../../../electron/domain/tubes/grid.ts'
import type { BoxAddress, BoxContents } from '../../../electron/domain/tubes/schemas.ts'
import type { Problem, RowCheck } from '../../ui/grid/model.ts'
import { LABEL } from './labels.ts'
import type { Animal } from './read-animal.ts'

export const RECAPTURE = 'recapture'

export interface Slot extends BoxAddress {
  box_position: string
}

/** What the server has said so far. */
export interface Known {
  /** By `Animal.idKey`: the record that has the id, or null if it is free. */
  ids: ReadonlyMap<string, string | null>
  captures: ReadonlyMap<string, readonly KnownCapture[]>
}

/** By `boxKey`: the free places, or why they are not known. A box that is still loading is absent. */
export type FreeSlots = ReadonlyMap<string | null, readonly Slot[] | string>

/** After the last tube first, and only then the gaps: the order in which the box's own page fills it. */
export function freeSlots({ box, tubes }: BoxContents): Slot[] {
  const taken = new Set(tubes.map(({ box_position }) => box_position))
  const positions = positionsOf(box)
  const next = positions.findLastIndex((position) => taken.has(position)) + 1
  return [...positions.slice(next), ...positions.slice(0, next)]
    .filter((position) => !taken.has(position))
    .map((box_position) => ({ freezer: box.freezer, rack: box.rack, box: box.box, box_position }))
}

/** For one sample of the kit: its boxes, each with a count of the places given out. Samples may share a box. */
interface Shelf {
  boxes: { slots: readonly Slot[]; used: number }[]
  full: string
}

function shelvesOf(samples: readonly KitSample[], free: FreeSlots): Map<KitSample, Shelf> {
  const shared = new Map<string | null, Shelf['boxes'][number]>()
  const shelves = new Map<KitSample, Shelf>()
  for (const sample of samples) {
    const last = sample.boxes.at(-1)
    if (!last || sample.tubes === 0) continue
    const name = describePlace(last)
    const shelf: Shelf = {
      boxes: [],
      full: `A caixa ${name} está cheia. Em Editar kit, acrescente a caixa seguinte.`,
    }
    for (const address of sample.boxes) {
      const key = boxKey(address)
      const slots = free.get(key) ?? 'As posições livres ainda estão sendo lidas.'
      if (typeof slots === 'string') {
        shelf.full = `${describePlace(address)}: ${slots}`
        break
      }
      const box = shared.get(key) ?? { slots, used: 0 }
      shared.set(key, box)
      shelf.boxes.push(box)
    }
    shelves.set(sample, shelf)
  }
  return shelves
}

function takeSlots({ boxes }: Shelf, count: number): Slot[] {
  const slots: Slot[] = []
  for (const box of boxes) {
    for (; slots.length < count && box.used < box.slots.length; box.used++)
      slots.push(box.slots[box.used] as Slot)
    if (slots.length === count) break
  }
  return slots
}

export function describeSlots(slots: readonly Slot[]): string {
  const [first] = slots
  const last = slots.at(-1)
  if (!first || !last) return ''
  const start = `${first.box} › ${first.box_position}`
  if (first === last) return start
  return `${start}${slots.length > 2 ? ' … ' : ', '}${last.box === first.box ? '' : `${last.box} › `}${last.box_position}`
}

function nameOf({ other_catalog_numbers, catalog_number, event_date }: KnownCapture): string {
  return `${other_catalog_numbers ?? catalog_number}${event_date ? ` (${formatDate(event_date)})` : ''}`
}

/** A stored capture with the same mark that is not the same animal, yet may have been meant to be. */
function doubtAbout({ values }: Animal, captures: readonly KnownCapture[]): string | undefined {
  for (const capture of captures) {
    const start = `Possível recaptura: esta marca também está em ${nameOf(capture)}`
    const owner = markInstitution(capture)
    if (fold(owner) === fold(markInstitution(values)))
      return `${start}, que é ${capture.scientific_name}. Confira a marca e a espécie.`
    if (capture.scientific_name === values.scientific_name)
      return `${start}, de ${owner}. Se é o mesmo animal, escreva ${owner} na coluna "Instituição que marcou".`
  }
  return undefined
}

export interface Planned extends RowCheck {
  animal: Animal
  /** The places of each sample's tubes, in the order of `animal.samples`. */
  slots: (readonly Slot[])[]
  recaptureOf?: string
}

export interface Plan {
  /** As many as the grid's rows; null for a blank one. */
  rows: (Planned | null)[]
  ofHeader: Record<string, Problem>
  counts: { hosts: number; samples: number; tubes: number }
}

const NO_SLOTS: readonly Slot[] = []

/** `kit` holds every sample that some animal may have. */
export function planEntry(
  animals: readonly (Animal | null)[],
  kit: readonly KitSample[],
  free: FreeSlots,
  known: Known,
): Plan {
  const shelves = shelvesOf(kit, free)
  const columnOf = new Map(kit.map((sample) => [sample, kitSampleKey(sample)]))
  const plan: Plan = { rows: [], ofHeader: {}, counts: { hosts: 0, samples: 0, tubes: 0 } }
  const rowOfId = new Map<string, number>()
  const rowOfMark = new Map<string, number>()
  const rowOfLabels = new Map<string, number>()
  const someLabelled = animals.some((animal) => animal?.labels)

  function flag(row: Planned, key: string, level: Problem['level'], message: string): void {
    if (row.problems[key]?.level !== 'error') row.problems = { ...row.problems, [key]: { level, message } }
  }

  function checkId(row: Planned, key: string, index: number): void {
    const twin = rowOfId.get(key)
    const holder = known.ids.get(key)
    if (twin === undefined) rowOfId.set(key, index)
    else flag(row, 'other_catalog_numbers', 'error', `Este ID já está na linha ${twin + 1}.`)
    if (holder)
      flag(
        row,
        'other_catalog_numbers',
        'error',
        `Este ID já existe nesta instituição e projeto (${holder}). Para uma recaptura, use outro ID e informe a marca.`,
      )
  }

  function checkMark(row: Planned, key: string, index: number): void {
    const { animal } = row
    const captures = known.captures.get(key) ?? []
    const same = captures.findLast((capture) => animalId(capture) === animal.animalId)
    const above = rowOfMark.get(key)
    rowOfMark.set(key, index)
    if (same) row.recaptureOf = nameOf(same)
    const doubt = same
      ? `Recaptura: este animal também está em ${nameOf(same)}.`
      : doubtAbout(animal, captures)
    if (doubt) flag(row, 'individual_mark', 'warning', doubt)
    if (above === undefined) return
    if (animals[above]?.animalId === animal.animalId) row.recaptureOf ??= `Linha ${above + 1}`
    if (same || !doubt)
      flag(row, 'individual_mark', 'warning', `Esta marca também está na linha ${above + 1}. Confira.`)
  }

  function checkLabels(row: Planned, index: number): void {
    const { labels, samples } = row.animal
    const twin = labels && rowOfLabels.get(labels.catalog)
    if (typeof twin === 'number') flag(row, LABEL, 'error', `Estas etiquetas já estão na linha ${twin + 1}.`)
    else if (labels) rowOfLabels.set(labels.catalog, index)
    else if (samples.length > 0)
      flag(row, LABEL, 'warning', 'Nenhuma etiqueta foi lida para este animal. Ele receberá códigos novos.')
  }

  plan.rows = animals.map((animal, index) => {
    if (!animal) return null
    const row: Planned = { animal, problems: animal.problems, slots: [] }
    if (animal.idKey) checkId(row, animal.idKey, index)
    if (animal.markKey) checkMark(row, animal.markKey, index)
    if (someLabelled) checkLabels(row, index)
    for (const sample of animal.samples) {
      const shelf = shelves.get(sample)
      const slots = shelf ? takeSlots(shelf, sample.tubes) : NO_SLOTS
      if (shelf && slots.length < sample.tubes) flag(row, columnOf.get(sample) ?? '', 'error', shelf.full)
      row.slots.push(slots)
      plan.counts.tubes += sample.tubes
    }
    plan.counts.hosts++
    plan.counts.samples += animal.samples.length
    for (const name in animal.ofHeader) plan.ofHeader[name] ??= animal.ofHeader[name] as Problem
    return row
  })
  return plan
}

/** The words of a row are made only when it is drawn. */
export function checkOf(row: Planned | null | undefined): RowCheck {
  if (!row) return { problems: {} }
  let shown: Record<string, string> | undefined
  return {
    problems: row.problems,
    ticks: row.animal.ticks,
    marked: row.recaptureOf ? new Set([RECAPTURE, 'individual_mark']) : undefined,
    get shown() {
      const places = row.animal.samples.map((sample, at) => [
        kitSampleKey(sample),
        describeSlots(row.slots[at] ?? []),
      ])
      return (shown ??= {
        ...row.animal.shown,
        ...Object.fromEntries(places),
        [RECAPTURE]: row.recaptureOf ?? '',
      })
    },
  }
}
