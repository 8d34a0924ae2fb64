import { type Kysely, sql, type SqlBool } from 'kysely'
import { type Entity, fieldEntries, type LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { fromCell, TABLE_OF } from '../../store/rows/rows.ts'
import { type SelectedHost, splitByRows } from './selection.ts'

export const RECORD_ENTITIES = ['host', 'sample', 'aliquot', 'diagnosis'] as const
export type RecordEntity = (typeof RECORD_ENTITIES)[number]

/** Counts the rows of all four entities. */
const BATCH_ROWS = 4000
/** For a query that returns little. */
const SURVEY_ROWS = 50_000

export function inBatches(hosts: readonly SelectedHost[]): SelectedHost[][] {
  return splitByRows(hosts, BATCH_ROWS)
}

/** The condition that picks, on the alias `e`, the entity's rows under these hosts. */
export function under(entity: RecordEntity | 'tube_event', hosts: readonly SelectedHost[]) {
  const ids = hosts.flatMap((host) => (entity === 'host' ? host.id : host.sampleIds))
  const column = entity === 'host' || entity === 'sample' ? 'e.id' : 'e.sample_id'
  const first = ids[0] ?? 0
  // Rows that were imported together are numbered in a run, and a range is cheaper to prepare and to scan.
  if (ids.length > 0 && ids.every((id, index) => id === first + index))
    return sql<SqlBool>`${sql.ref(column)} between ${first} and ${first + ids.length - 1}`
  // The ids are the database's own integers. Written out, they are not held to its limit on parameters.
  return sql<SqlBool>`${sql.ref(column)} in (${sql.raw(ids.join(',') || 'null')})`
}

/** Each query adds the columns by which a sheet's row names its parent. */
function rowsQuery(
  db: Kysely<Tables>,
  entity: RecordEntity,
  hosts: readonly SelectedHost[],
  fields: readonly string[],
) {
  const own = fields.map((name) => sql.ref(`e.${name}`).as(name))
  const chosen = under(entity, hosts)
  switch (entity) {
    case 'host':
      return db.selectFrom('hosts as e').select(own).where(chosen).orderBy('e.id')
    case 'sample':
      return db
        .selectFrom('samples as e')
        .innerJoin('hosts as h', 'h.id', 'e.host_id')
        .select(own)
        .select(['h.catalog_number as hospedeiro', 'h.institution_code', 'h.project'])
        .where(chosen)
        .orderBy('e.id')
    case 'aliquot':
      return db
        .selectFrom('aliquots as e')
        .innerJoin('samples as s', 's.id', 'e.sample_id')
        .leftJoin('boxes as b', 'b.box_key', 'e.box_key')
        .select(own)
        .select(['s.material_sample_id', 'b.uuid as box_uuid'])
        .select(sql`cast(b.row_count as text) || 'x' || cast(b.column_count as text)`.as('box_grid'))
        .where(chosen)
        .orderBy('e.sample_id')
        .orderBy('e.material_entity')
    case 'diagnosis':
      return db
        .selectFrom('diagnoses as e')
        .innerJoin('samples as s', 's.id', 'e.sample_id')
        .leftJoin('aliquots as a', 'a.id', 'e.aliquot_id')
        .leftJoin('diagnoses as older', 'older.id', 'e.supersedes_id')
        .select(own)
        .select([
          's.material_sample_id',
          'a.material_entity',
          'a.tube_id',
          'older.diagnostico_id as supersedes',
        ])
        .where(chosen)
        .orderBy('e.sample_id')
        .orderBy('e.id')
  }
}

/** Turns cells into values in place: copying each wide row, as `fromRow` does, is too slow for a million of them. */
export function decodeRows(entity: Entity, rows: object[]): LooseValues[] {
  const [first = {}] = rows
  const encoded = fieldEntries(entity).filter(
    ([name, { type }]) => name in first && (type === 'boolean' || type === 'list' || type === 'extras'),
  )
  const decoded = rows as LooseValues[]
  for (const row of decoded) for (const [name, field] of encoded) row[name] = fromCell(field, row[name])
  return decoded
}

export async function readRows(
  db: Kysely<Tables>,
  entity: RecordEntity,
  hosts: readonly SelectedHost[],
  fields: readonly string[],
): Promise<LooseValues[]> {
  return decodeRows(entity, await rowsQuery(db, entity, hosts, fields).execute())
}

/** The fields that some row fills. Most exports leave half of them blank, and fetching a blank costs as much as a value. */
export async function filledFields(
  db: Kysely<Tables>,
  entity: RecordEntity,
  hosts: readonly SelectedHost[],
): Promise<string[]> {
  const names = fieldEntries(entity).map(([name]) => name)
  let blank = names
  for (const run of splitByRows(hosts, SURVEY_ROWS)) {
    if (blank.length === 0) break
    const counts = blank.map((name) => sql`count(${sql.ref(`e.${name}`)}) as ${sql.id(name)}`)
    const { rows } = await sql<Record<string, number>>`
      select ${sql.join(counts)} from ${sql.table(TABLE_OF[entity])} e where ${under(entity, run)}`.execute(
      db,
    )
    blank = blank.filter((name) => rows[0]?.[name] === 0)
  }
  return names.filter((name) => name === 'uuid' || !blank.includes(name))
}

/** The different values of one text column under these hosts, a batch at a time. */
export async function* distinctValues(
  db: Kysely<Tables>,
  entity: RecordEntity,
  column: string,
  hosts: readonly SelectedHost[],
): AsyncGenerator<string[]> {
  const value = sql.ref(`e.${column}`)
  for (const batch of splitByRows(hosts, column === 'extras' ? BATCH_ROWS : SURVEY_ROWS)) {
    const { rows } = await sql<{ value: string }>`
      select distinct ${value} as value from ${sql.table(TABLE_OF[entity])} e
      where ${under(entity, batch)} and ${value} is not null`.execute(db)
    yield rows.map((row) => row.value)
  }
}
