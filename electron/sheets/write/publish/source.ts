import type { Values } from '../../../domain/catalogue/entities.ts'
import type { Publication } from '../../../domain/exports/publication.ts'
import type { PublishedPlace } from '../../../domain/exports/rounding.ts'
import type { Translate } from '../../../domain/exports/term-maps.ts'
import { findState } from '../../../domain/places/states.ts'
import { quoteCsv } from '../csv.ts'

export interface SampleTree {
  sample: Values<'sample'>
  aliquots: Values<'aliquot'>[]
  /** Without those that a retest superseded. */
  diagnoses: Values<'diagnosis'>[]
}

/** A host's exact place is left out of the type, so that a writer can only use `place`. */
export interface HostTree {
  host: Omit<Values<'host'>, 'decimal_latitude' | 'decimal_longitude' | 'place_name'>
  place: PublishedPlace
  samples: SampleTree[]
}

export interface PoolTree {
  code: string
  /** In animals. */
  size: number
  tubeCount: number
  tests: Values<'pool_result'>[]
  /** One for each of its tubes that this database has. */
  members: (Pick<HostTree, 'host' | 'place'> & Pick<SampleTree, 'sample'>)[]
}

export interface PublishedPools {
  results: readonly Pick<PoolTree, 'code' | 'tests'>[]
  /** The same pools with their members, a batch at a time. */
  trees(): AsyncIterable<PoolTree[]>
}

export interface PublicationSource {
  /** Reads the same hosts from the start at each call, a batch at a time. */
  hosts(): AsyncIterable<HostTree[]>
  publication: Publication
  translate: Translate
  /** What to say of the whole file, where it holds rounded places. */
  rounding: string | null
  /** Whether any host is captive, seized or donated. */
  hasCaptives: boolean
  today: string
}

export type Datum = string | number | boolean | null | undefined

export const OUTCOMES: Record<string, string> = {
  positivo: 'positive',
  negativo: 'negative',
  inconclusivo: 'inconclusive',
}

/** A line of a CSV file for programs: commas, decimal points, and text exactly as it is. */
export function csvLine(cells: readonly Datum[]): string {
  const texts = cells.map((cell) =>
    typeof cell === 'boolean' ? String(cell).toUpperCase() : String(cell ?? ''),
  )
  return `${texts.map(quoteCsv).join(',')}\n`
}

/** A header line, then the rows that each host gives. */
export async function* csvOfHosts<Name extends string>(
  source: PublicationSource,
  header: readonly Name[],
  rowsOf: (tree: HostTree) => Partial<Record<Name, Datum>>[],
): AsyncGenerator<string> {
  yield csvLine(header)
  for await (const batch of source.hosts())
    yield batch
      .flatMap(rowsOf)
      .map((row) => csvLine(header.map((name) => row[name])))
      .join('')
}

export function joined(parts: readonly (Datum | false)[], separator = '; '): string | null {
  return parts.filter(Boolean).join(separator) || null
}

export function stateName(uf: string | null): string | null {
  return uf === null ? null : (findState(uf)?.name ?? uf)
}

/** A part that the date does not have is null. */
export function dateParts(date: string | null): {
  year: number | null
  month: number | null
  day: number | null
} {
  const [year = null, month = null, day = null] = date?.split('-').map(Number) ?? []
  return { year, month, day }
}

/** A test's evidence, in words. */
export function evidenceOf(test: Values<'diagnosis'>): string | null {
  return joined([
    test.pool_code &&
      (test.sample_attribute === 'positivo'
        ? `tested in pool ${test.pool_code}, of this animal's samples`
        : `tested in pool ${test.pool_code}`),
    test.agent_found && `agent found: ${test.agent_found}`,
    test.gene && `gene: ${test.gene}`,
    test.ct !== null && `Ct: ${test.ct}`,
    test.genbank_accession && `GenBank: ${test.genbank_accession}`,
    test.inconclusive_reason && `reason: ${test.inconclusive_reason}`,
  ])
}
