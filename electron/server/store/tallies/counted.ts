import { type Kysely, type RawBuilder, sql, type SqlBool } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'
import { listOf, slices } from '../rows/look-up.ts'

const ROW_COLUMNS = [
  'seq',
  'host_id',
  'owner_id',
  'animal',
  'progress',
  'result',
  'captive',
  'traits_id',
  'work_id',
  'species_key',
  'scientific_name',
  'project_key',
  'project',
  'state_province',
  'event_month',
  'material_sample',
  'recorded_by',
  'tem_colecao',
  'total_diagnosticos',
  'categories',
  'permit_uses',
  'map_cell',
  'latitude',
  'longitude',
  'approximate',
] as const

const TEST_COLUMNS = [
  'pathogen_key',
  'pathogen',
  'serology',
  'positives',
  'negatives',
  'inconclusives',
] as const

/** What the tallies take from a row of the list. */
export interface Counted {
  row: Pick<Tables['records'], (typeof ROW_COLUMNS)[number]>
  tests: Pick<Tables['record_tests'], (typeof TEST_COLUMNS)[number]>[]
}

/** Between the items of a record's `categories`, and of its `permit_uses`. */
export const BETWEEN_ITEMS = '\n'

/** A marked animal's id, which other hosts may share; or the number of a host that is an animal by itself. */
export function animalOf({ row }: Counted): string | number {
  return row.animal === String(row.host_id) ? row.host_id : row.animal
}

async function readCounted(
  db: Kysely<Tables>,
  round: number,
  which: RawBuilder<SqlBool>,
): Promise<Counted[]> {
  const rows = await db
    .selectFrom('records')
    .select(ROW_COLUMNS)
    .where(which)
    .where('tally_round', '=', round)
    .execute()
  const found: Counted[][] = []
  for (const slice of slices(rows)) {
    const keys = slice.map(({ seq }) => seq)
    const tests = await db
      .selectFrom('record_tests')
      .select(['seq', ...TEST_COLUMNS])
      .where('seq', 'in', listOf(db, keys))
      .execute()
    const testsOf = Map.groupBy(tests, ({ seq }) => seq)
    found.push(slice.map((row) => ({ row, tests: testsOf.get(row.seq) ?? [] })))
  }
  return found.flat()
}

function among(db: Kysely<Tables>, values: readonly (string | number)[]): RawBuilder<unknown> {
  const list = listOf(db, values)
  return Array.isArray(list) ? sql`(${sql.join(list)})` : sql`${list}`
}

/** The stored rows of these hosts that the tallies of `round` hold. */
export function countedOfHosts(db: Kysely<Tables>, round: number, hostIds: readonly number[]) {
  return readCounted(db, round, sql`host_id in ${among(db, hostIds)}`)
}

/** The same, of every capture of the marked animals among `records`, but for the hosts that are left out. */
export async function countedOfRecaptures(
  db: Kysely<Tables>,
  round: number,
  records: readonly Counted[],
  leftOut: readonly number[],
): Promise<Counted[]> {
  const marked = [...new Set(records.map(animalOf))].filter((animal) => typeof animal === 'string')
  if (marked.length === 0) return []
  // The first condition is that of the index.
  const which = sql<SqlBool>`animal <> cast(host_id as text) and animal in ${among(db, marked)}
    and host_id not in ${among(db, leftOut)}`
  return readCounted(db, round, which)
}
