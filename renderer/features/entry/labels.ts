/* A row's printed labels. They say which samples and tubes the animal has, whatever became of the kit since. */
import { catalogNumber } from '../../../electron/domain/catalogue/codes.ts'
import { type Kit, type KitSample, kitSampleKey } from '../../../electron/domain/entry/kits.ts'
import {
  alreadyUsed,
  type Batch,
  findPrinted,
  freeSerials,
  NOT_PRINTED,
} from '../../../electron/domain/preprinted/batch.ts'
import type { Completion, GridColumn, GridRow } from '../../ui/grid/model.ts'

export const LABEL = 'label'

const OFFERED = 8

export interface LabelSet {
  catalog: string
  /** What the animal gives, unless a sample is unticked. */
  samples: readonly KitSample[]
  /** Those of them that have a tube with no printed label. */
  unprinted: ReadonlySet<KitSample>
}

/** The kit of that name, as it is today, adds what is new in it, and says where the tubes go. It takes nothing away. */
function samplesOf(batch: Batch, kits: readonly Kit[]): Omit<LabelSet, 'catalog'> {
  const today = kits.find(({ name }) => name === batch.kit_name)?.samples ?? []
  const added = new Map(today.map((sample) => [kitSampleKey(sample), sample]))
  const unprinted = new Set<KitSample>()
  const samples = batch.samples.map((printed) => {
    const now = added.get(kitSampleKey(printed))
    added.delete(kitSampleKey(printed))
    if (!now || now.tubes === 0) return printed
    if (now.tubes > printed.tubes) unprinted.add(now)
    return now.tubes >= printed.tubes ? now : { ...now, tubes: printed.tubes }
  })
  return { samples: [...samples, ...added.values()], unprinted: new Set([...unprinted, ...added.values()]) }
}

/** The labels that a cell names, or why it names none. Null for a blank cell. */
export type ReadLabel = (text: string | undefined) => LabelSet | string | null

export function labelReader(batches: readonly Batch[], kits: readonly Kit[]): ReadLabel {
  const all = batches.map((batch) => ({ ...batch, taken: samplesOf(batch, kits) }))
  return (text) => {
    if (!text?.trim()) return null
    const printed = findPrinted(all, text)
    if (!printed) return NOT_PRINTED
    const { batch, serial, catalog } = printed
    return batch.used.includes(serial) ? alreadyUsed(catalog) : { catalog, ...batch.taken }
  }
}

/** With no scanner, the animal's number is enough: "41" offers `…-000041`. */
export function labelColumn(batches: readonly Batch[]): GridColumn {
  const free = batches.flatMap((batch) => freeSerials(batch).map((serial) => ({ batch, serial })))
  function complete(text: string): Completion {
    const found = /^\d+$/.test(text.trim()) ? free.filter(({ serial }) => serial === Number(text)) : []
    const options = found
      .slice(0, OFFERED)
      .map(({ batch, serial }) => ({ text: catalogNumber(batch.site, serial), detail: batch.kit_name }))
    return { options, certain: options.length === 1 }
  }
  return { key: LABEL, label: 'Etiquetas', width: 236, frozen: 'end', complete }
}

/** A scanner types wherever the cursor is, after whatever was being typed there. */
const SCANNED = /(BIONABIO-[A-Z0-9]+-\d{6,12})-Sample-\d{3}(?:-A\d+)?$/i

export interface Scanned {
  cells: GridRow['cells']
  refusal?: string
}

/** The row after `text` was typed in one of its cells, if that ends in a scan. A scan never replaces anything. */
export function afterScan({ cells }: GridRow, column: GridColumn, text: string): Scanned | null {
  const match = SCANNED.exec(text)
  if (!match) return null
  const typed = text.slice(0, match.index)
  // A note may well cite a tube.
  if (typed && column.field?.type === 'longtext') return null
  const kept = typed && column.key !== LABEL ? { ...cells, [column.key]: typed } : cells
  const [held, scanned] = [cells[LABEL]?.trim().toUpperCase(), String(match[1]).toUpperCase()]
  if (!held) return { cells: { ...kept, [LABEL]: scanned } }
  if (held === scanned || held.startsWith(`${scanned}-`)) return { cells: kept }
  return {
    cells: kept,
    refusal: `Esta linha já tem as etiquetas ${held}. Leia ${scanned} na linha do outro animal, ou apague antes a célula Etiquetas.`,
  }
}
