/*
 * Each query of the list starts from one index and reads it in order, so it stops at the page's last row. A box's tubes
 * therefore come by position, those with little left by amount, and the rest by their record's last change.
 */
import { type Expression, expressionBuilder, type RawBuilder, sql, type SqlBool } from 'kysely'
import { placeKey } from '../../../domain/catalogue/identifiers.ts'
import { activeFilters } from '../../../domain/records/filter.ts'
import type { TubeFilter, TubeState } from '../../../domain/tube-list/filter.ts'
import { filterConditions, type Viewer } from '../../store/list/filter.ts'
import { filledRacks, UNBOXED, unboxedFreezers, within } from '../../store/list/places.ts'
import { listOf } from '../../store/rows/look-up.ts'
import type { Db } from '../../store/visibility/find.ts'
import { newestFirst } from '../records/page.ts'

type Condition = Expression<SqlBool>

export interface Source {
  /** With the tubes as `a`, and ending in its `where`. */
  rows: RawBuilder<unknown>
  order: RawBuilder<unknown>
  /** Ever longer beginnings of the rows. The last has the first `count` of them. */
  shortcuts?(count: number): RawBuilder<unknown>[]
}

const AT_HAND = sql`coalesce(a.tube_status, 'armazenado') = 'armazenado'`

/** On the alias `e` of `tube_events`: the mark of a freezer failure that was not undone. */
export const IS_MARK = sql<boolean>`e.kind = 'failure' and not exists (
  select 1 from tube_events later where later.aliquot_id = e.aliquot_id and later.reverses = e.uuid)`

/** Spelled as the partial indexes are. */
const STATES: Record<TubeState, Condition> = {
  armazenado: sql`${AT_HAND}`,
  sem_posicao: sql`${AT_HAND} and a.box_position is null`,
  enviado: sql`a.tube_status <> 'armazenado' and a.tube_status = 'enviado'`,
  esgotado: sql`a.tube_status <> 'armazenado' and a.tube_status = 'esgotado'`,
}

type Lead = 'tubes' | 'failure' | 'place' | 'thaw_count' | 'state' | 'remaining_ul' | 'remaining_mg'

const ORDERS: Record<Lead, string> = {
  tubes: 'a.id',
  failure: 'a.id',
  place: 'a.box_key, substr(a.box_position, 1, 1), length(a.box_position), a.box_position, a.id',
  thaw_count: 'a.thaw_count desc, a.id desc',
  state: 'a.id desc',
  remaining_ul: 'a.remaining_ul, a.id',
  remaining_mg: 'a.remaining_mg, a.id',
}

/** Null where the records lead. */
function leadOf(filter: TubeFilter): Lead | null {
  if (filter.tubes) return 'tubes'
  if (filter.failure) return 'failure'
  if (filter.freezer || filter.rack || filter.box) return 'place'
  if (filter.ids || filter.search) return null
  if (filter.min_thaws) return 'thaw_count'
  if (filter.state === 'enviado' || filter.state === 'esgotado') return 'state'
  if (activeFilters(filter).some((name) => name !== 'filtro_responsavel')) return null
  if (filter.state === 'sem_posicao') return 'state'
  if ((filter.min_ul ?? filter.max_ul) !== undefined) return 'remaining_ul'
  return (filter.min_mg ?? filter.max_mg) === undefined ? null : 'remaining_mg'
}

function ownConditions(filter: TubeFilter, lead: Lead | null): Condition[] {
  const conditions: Condition[] = []
  for (const [column, min, max] of [
    ['remaining_ul', filter.min_ul, filter.max_ul],
    ['remaining_mg', filter.min_mg, filter.max_mg],
    ['thaw_count', filter.min_thaws, filter.max_thaws],
  ] as const) {
    // The plus keeps SQLite off the index of a column that does not lead.
    const value = sql.raw(`${lead === column ? '' : '+'}a.${column}`)
    if (min !== undefined) conditions.push(sql`${value} >= ${min}`)
    if (max !== undefined) conditions.push(sql`${value} <= ${max}`)
  }
  if (lead === 'thaw_count') conditions.push(sql`a.thaw_count > 0`)
  if (filter.state) {
    const state = STATES[filter.state]
    conditions.push(lead === 'state' ? state : sql`case when ${state} then 1 else 0 end = 1`)
  }
  if (filter.tubes) conditions.push(sql`a.id in (${sql.join(filter.tubes.split(',').map(Number))})`)
  if (filter.failure) {
    const id = sql.raw(lead === 'failure' ? 'a.id' : '+a.id')
    conditions.push(
      sql`${id} in (select e.aliquot_id from tube_events e where e.part_of = ${filter.failure} and ${IS_MARK})`,
    )
  }
  return conditions
}

/** The tubes in boxes, and then those that have a freezer and no box. No tube meets both. */
async function placeConditions(db: Db, { freezer, rack, box }: TubeFilter, { dialect }: Viewer) {
  const isNamed = (name: string | null | undefined, wanted: string | undefined): boolean =>
    !wanted || placeKey(name) === placeKey(wanted)
  const conditions: { where: Condition; order?: string }[] = []
  if (freezer && !rack && !box) conditions.push({ where: within(placeKey(freezer)) })
  else {
    const known = freezer && rack ? [[placeKey(freezer), placeKey(rack)]] : await filledRacks(db, dialect)
    const racks = known
      .filter(([itsFreezer, itsRack]) => isNamed(itsFreezer, freezer) && isNamed(itsRack, rack))
      .map((parts) => parts.join('\t'))
    const keys = racks.map((parts) => `${parts}\t${placeKey(box)}`)
    if (!box) conditions.push(...racks.map((parts) => ({ where: within(parts) })))
    else if (keys.length > 0)
      conditions.push({ where: expressionBuilder()(sql<string>`box_key`, 'in', listOf(db, keys)) })
  }
  const freezers = box ? [] : await unboxedFreezers(db, freezer)
  if (freezers.length === 0) return conditions
  let where = sql<boolean>`${UNBOXED} and freezer in (${sql.join(freezers)})`
  if (rack) {
    const spellings = await db.selectFrom('aliquots').select('rack').distinct().where(where).execute()
    const racks = spellings.flatMap((row) => (isNamed(row.rack, rack) ? [row.rack] : []))
    if (racks.length === 0) return conditions
    where = sql`${where} and rack in (${sql.join(racks)})`
  }
  return [...conditions, { where, order: 'a.freezer, a.id' }]
}

function allOf(conditions: Condition[]): RawBuilder<unknown> {
  return sql.join(conditions, sql` and `)
}

async function byRecord(db: Db, given: TubeFilter, viewer: Viewer, own: Condition[]): Promise<Source> {
  // That is the status of a record with a tube and no test, and naming it skips those with no tube.
  const filter: TubeFilter =
    given.has_diagnostico === false && !given.status
      ? { ...given, has_diagnostico: undefined, status: 'aguardando_diagnostico' }
      : given
  const { from, seq, conditions } = await newestFirst(db, { filter, viewer, kind: 'samples' })
  const ofTube = allOf([sql`a.sample_id = r.sample_id`, ...own])
  const ofNewest = (records: number, where: Condition[]) => sql`(
      select r.seq, r.sample_id from ${from} where ${allOf(where)} order by ${sql.ref(seq)} desc limit ${records}
    ) r cross join aliquots a where ${ofTube}`
  return {
    rows: sql`${from} cross join aliquots a where ${allOf(conditions)} and ${ofTube}`,
    // SQLite stops early only in a query of the records alone. Most records have a tube, so the newest often suffice.
    shortcuts: (count) => [
      ofNewest(2 * count, conditions),
      ofNewest(count, [...conditions, sql`(select 1 from aliquots a where ${ofTube} limit 1) = 1`]),
    ],
    order: sql`r.seq desc, a.material_entity, a.id`,
  }
}

/** The list is the rows of each source in turn. */
export async function sourcesOf(db: Db, filter: TubeFilter, viewer: Viewer): Promise<Source[]> {
  // These are records with no tube, and each would be read to learn it.
  if (filter.has_aliquotas === false || filter.status === 'aguardando_amostra') return []
  const lead = leadOf(filter)
  const own = ownConditions(filter, lead)
  if (!lead) return [await byRecord(db, filter, viewer, own)]
  const ofRecord: Condition[] = [
    // Named by `seq`, or SQLite may go through all of a collector's records for each tube.
    sql`r.seq = (select seq from records join samples on samples.host_id = records.host_id
      where samples.id = a.sample_id and records.sample_id = a.sample_id)`,
    ...filterConditions(filter, viewer, 'samples', true),
  ]
  const hasPlace = filter.freezer || filter.rack || filter.box
  const places = hasPlace
    ? await placeConditions(db, filter, viewer)
    : [{ where: sql<boolean>`1 = 1`, order: undefined }]
  return places.map(({ where, order }) => ({
    rows: sql`aliquots a cross join records r where ${allOf([where, ...own, ...ofRecord])}`,
    order: sql.raw(order ?? ORDERS[lead]),
  }))
}
