import { type Expression, type Kysely, type RawBuilder, sql, type SqlBool } from 'kysely'
import { pathogenKey } from '../../../domain/pathogens/tree.ts'
import {
  activeFilters,
  type Ordering,
  type RecordFilter,
  type SortField,
  splitOrdering,
} from '../../../domain/records/filter.ts'
import type { Tables } from '../../platform/db/tables.ts'
import {
  dateConditions,
  filterConditions,
  ownedBy,
  type RowKind,
  testedFor,
  type Viewer,
} from '../../store/list/filter.ts'
import { matchesSearch, matchesUuid, sqliteMatch } from '../../store/list/search.ts'
import type { RecordRow } from '../../store/list/tables.ts'
import { traitConditions, traitIndex } from '../../store/list/trait-filter.ts'

export interface PageRequest {
  filter: RecordFilter
  viewer: Viewer
  kind: RowKind
  ordering: Ordering
  offset: number
  limit: number
}

type Scope = Pick<PageRequest, 'filter' | 'viewer' | 'kind'>

const SORT_COLUMNS: Record<SortField, keyof RecordRow | null> = {
  modified: null,
  catalog_number: 'catalog_number',
  scientific_name: 'species_key',
  status: 'progress',
  recorded_by: 'collector_key',
  event_date: 'event_date',
}

/** Up to this many rows, sorting a date range is quicker than merging its months. */
const FEW_DATES = 300

/** Traits are common if `rows` of the newest `among` records have them, and rare if no more than `among` do in all. */
const TRAITS = { rows: 100, among: 2000 }

/** Where the rows come from, and the column that yields them in order of modification. */
interface Source {
  from: RawBuilder<unknown>
  seq: string
  conditions: Expression<SqlBool>[]
}

function allOf(conditions: Expression<SqlBool>[]): RawBuilder<SqlBool> {
  return conditions.length > 0 ? sql`${sql.join(conditions, sql` and `)}` : sql`1 = 1`
}

/** The months that hold any record in the range, by one seek each. */
function monthsIn({ event_date_after: after, event_date_before: before }: RecordFilter): RawBuilder<string> {
  return sql`with recursive months (month) as (
      select min(event_month) from records where event_month >= ${after?.replace(/(-01)+$/, '').slice(0, 7) ?? '0'}
      union all
      select (select min(event_month) from records where event_month > month) from months
      where month <= ${`${before ?? '9999'}~`}
    ) select month from months where month <= ${`${before ?? '9999'}~`}`
}

/**
 * A common sex or taxon is in thousands of combinations of traits, and the newest rows fill a page sooner than those
 * merge. A rare one leads, where SQLite would rather go through all of a UF's records.
 */
async function traitSource(
  db: Kysely<Tables>,
  filter: RecordFilter,
  conditions: Expression<SqlBool>[],
): Promise<Source | null> {
  const traits = traitConditions(filter, true)
  if (traits.length === 0) return null
  const exceeds = async (count: number, from: RawBuilder<unknown>, where: Expression<SqlBool>[]) =>
    (await sql`select 1 from ${from} where ${allOf(where)} limit 1 offset ${count}`.execute(db)).rows.length >
    0
  const newest = sql`records r not indexed`
  const isRecent = sql<SqlBool>`r.seq > (select max(seq) from records) - ${TRAITS.among}`
  if (await exceeds(TRAITS.rows, newest, [...conditions, isRecent]))
    return { from: newest, seq: 'r.seq', conditions }
  const from = sql`records r indexed by ${sql.id(traitIndex(filter))}`
  return (await exceeds(TRAITS.among, from, traits))
    ? null
    : { from, seq: 'r.seq', conditions: [...traits, ...conditions] }
}

/**
 * SQLite would gather every match of a search, a pathogen or a date range before it sorted them. Each has an index
 * that ends in `seq`, so reading from that index stops at the page's last row instead.
 */
async function streamedSource(db: Kysely<Tables>, { filter, viewer, kind }: Scope): Promise<Source | null> {
  const rest = (without: RecordFilter) => filterConditions({ ...filter, ...without }, viewer, kind, true)
  const { search, pathogen, result } = filter
  if (filter.ids || filter.in_pools) return null
  if (search) {
    const match = matchesUuid(search) ? null : sqliteMatch(search)
    if (!match) return null
    return {
      from: sql`record_search s cross join records r on r.seq = s.rowid`,
      seq: 's.rowid',
      conditions: [sql`record_search match ${match}`, matchesSearch(search), ...rest({ search: undefined })],
    }
  }
  if (pathogen && result !== 'sem_teste') {
    const conditions = [testedFor(filter, result), ...rest({ pathogen: undefined, result: undefined })]
    const [first, another] = await db
      .selectFrom('pathogen_groups')
      .select('pathogen_key')
      .where('name_key', '=', pathogenKey(pathogen))
      .limit(2)
      .execute()
    // The index is in order of `seq` within one pathogen only, so a group's tests are sorted after all.
    if (first && !another) conditions.unshift(sql`t.pathogen_key = ${first.pathogen_key}`)
    return { from: sql`record_tests t cross join records r on r.seq = t.seq`, seq: 't.seq', conditions }
  }
  const ofTraits = await traitSource(db, filter, rest({}))
  if (ofTraits) return ofTraits
  const range = dateConditions(filter)
  if (range.length === 0 || activeFilters(filter).some((name) => !name.startsWith('event_date'))) return null
  const { rows } =
    await sql`select 1 from records r where ${allOf(range)} limit 1 offset ${FEW_DATES}`.execute(db)
  return rows.length === 0
    ? { from: sql`records r indexed by records_date`, seq: 'r.seq', conditions: rest({}) }
    : {
        from: sql`records r indexed by records_month`,
        seq: 'r.seq',
        conditions: [sql`r.event_month in (${monthsIn(filter)})`, ...rest({})],
      }
}

function plainSource({ filter, viewer, kind }: Scope): Source {
  return { from: sql`records r`, seq: 'r.seq', conditions: filterConditions(filter, viewer, kind) }
}

/** Where to read the filter's records from, in order of modification. */
export async function newestFirst(db: Kysely<Tables>, scope: Scope): Promise<Source> {
  return (scope.viewer.dialect === 'sqlite' && (await streamedSource(db, scope))) || plainSource(scope)
}

async function select(
  db: Kysely<Tables>,
  { from, conditions }: Source,
  order: RawBuilder<unknown>,
  offset: number,
  limit: number,
): Promise<RecordRow[]> {
  // The inner query sorts keys alone, which an index often covers; only the page's own rows are read whole.
  const { rows } = await sql<{ seq: number }>`select r.seq from ${from} where ${allOf(conditions)}
    order by ${order} limit ${limit} offset ${offset}`.execute(db)
  if (rows.length === 0) return []
  const keys = rows.map(({ seq }) => seq)
  const found = await db.selectFrom('records').selectAll().where('seq', 'in', keys).execute()
  const bySeq = new Map(found.map((row) => [row.seq, row]))
  return keys.flatMap((seq) => bySeq.get(seq) ?? [])
}

/** Sorting other people's records by collector would reveal the names, so they follow one's own, newest first. */
async function byCollector(
  db: Kysely<Tables>,
  source: Source,
  order: RawBuilder<unknown>,
  request: PageRequest,
) {
  const { viewer, offset, limit } = request
  const own = { ...source, conditions: [...source.conditions, ownedBy(viewer)] }
  const rows = await select(db, own, order, offset, limit)
  if (rows.length === limit) return rows
  let skipped = 0
  if (rows.length === 0 && offset > 0) {
    const counted = await sql<{ total: number }>`select count(*) as total from ${own.from}
      where ${allOf(own.conditions)}`.execute(db)
    skipped = offset - (counted.rows[0]?.total ?? 0)
  }
  const others = { ...source, conditions: [...source.conditions, sql<SqlBool>`not (${ownedBy(viewer)})`] }
  return [...rows, ...(await select(db, others, sql`r.seq desc`, skipped, limit - rows.length))]
}

/** One page of rows, without counting the rest. Ties are settled by `seq`, so pages never overlap. */
export async function readPage(db: Kysely<Tables>, request: PageRequest): Promise<RecordRow[]> {
  const { offset, limit } = request
  const { field, direction } = splitOrdering(request.ordering)
  const column = SORT_COLUMNS[field]
  const source = column ? plainSource(request) : await newestFirst(db, request)
  const keys = column ? [`r.${column}`, source.seq] : [source.seq]
  const order = sql`${sql.join(keys.map((key) => sql`${sql.ref(key)} ${sql.raw(direction)}`))}`
  return field === 'recorded_by'
    ? byCollector(db, source, order, request)
    : select(db, source, order, offset, limit)
}
