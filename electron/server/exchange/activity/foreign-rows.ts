/*
 * History files a record's events under its host, which says whose they are. A shipment, a pool or a permit has no host:
 * it is whose its tubes are, or its maker's.
 */
import { type RawBuilder, sql } from 'kysely'
import { type Kind, TABLE_OF } from '../../store/rows/rows.ts'
import type { Actor } from '../../store/visibility/actor.ts'

type Sql = RawBuilder<unknown>
/** A column of the row in question, whether it is in its table or in a tombstone. */
type Column = (name: string) => Sql

function rulesFor({ ownerIds }: Actor): Partial<Record<Kind, (column: Column) => Sql>> {
  const notOwn = (userId: Sql) => sql`${userId} not in (${sql.join(ownerIds.map((id) => sql.lit(id)))})`
  const sample = (key: 'id' | 'uuid', value: Sql) => sql`(
    select ${notOwn(sql`hosts.owner_id`)} from samples join hosts on hosts.id = samples.host_id
    where ${sql.ref(`samples.${key}`)} = ${value})`
  const tube = (uuid: Sql) =>
    sample('id', sql`(select sample_id from aliquots where aliquots.uuid = ${uuid})`)
  const parts = (table: string, parent: string, uuid: Sql) =>
    sql`select 1 from ${sql.table(table)} as part where ${sql.ref(`part.${parent}`)} = ${uuid}`
  const items = (uuid: Sql) => parts('shipment_items', 'shipment_uuid', uuid)
  const partTube = tube(sql`part.aliquot_uuid`)
  const someOf = (all: Sql) => sql`exists (${all} and ${partTube})`
  const allOf = (all: Sql) => sql`(exists (${all}) and not exists (${all} and not ${partTube}))`
  const holder = (table: string, name: string, id: Sql) =>
    sql`(select ${sql.ref(`holder.${name}`)} from ${sql.table(table)} as holder where holder.id = cast(${id} as integer))`

  const byTube = (column: Column) => tube(column('aliquot_uuid'))
  const bySample = (column: Column) => sample('uuid', column('sample_uuid'))
  const byMaker = (column: Column) => notOwn(sql`cast(${column('created_by_id')} as integer)`)
  return {
    shipment: (column) => someOf(items(column('uuid'))),
    shipment_item: byTube,
    shipment_reply: (column) => someOf(items(column('shipment_uuid'))),
    partner_result: byTube,
    pool_member: byTube,
    pool_result: (column) => someOf(parts('pool_members', 'pool_uuid', column('pool_uuid'))),
    reported_test: bySample,
    requested_sample: bySample,
    permit: byMaker,
    run: byMaker,
    assay: byMaker,
    recipient: byMaker,
    // The owner of any one of a shipment's tubes may change its files.
    attachment: (column) => sql`${allOf(items(holder('shipments', 'uuid', column('shipment_id'))))}
      or ${notOwn(holder('permits', 'created_by_id', column('permit_id')))}
      or ${notOwn(holder('runs', 'created_by_id', column('run_id')))}`,
  }
}

/** Whether the change set `s` touched such a row that is not this person's now. */
export function touchesForeignRows(actor: Actor): RawBuilder<boolean> {
  const rules = Object.entries(rulesFor(actor)) as [Kind, (column: Column) => Sql][]
  const anyIn = (table: string, cases: Sql[], also: Sql) => sql`exists (
    select 1 from ${sql.table(table)} as event
    where event.change_set_id = s.id ${also} and case event.entity ${sql.join(cases, sql` `)} end)`
  const stored = rules.map(
    ([kind, rule]) => sql`when ${sql.lit(kind)} then (
      select ${rule((name) => sql.ref(`own.${name}`))} from ${sql.table(TABLE_OF[kind])} as own
      where own.id = event.entity_id)`,
  )
  const removed = rules.map(
    ([kind, rule]) =>
      sql`when ${sql.lit(kind)} then ${rule((name) => sql`(json(event.content) ->> ${sql.lit(name)})`)}`,
  )
  // Asking for a sample is the requester's act, and is always about another's. Answering is the owner's.
  const notAsking = sql`and (event.entity <> 'requested_sample' or (event.before is not null and event.after is not null))`
  return sql<boolean>`(s.import_id is null and (${anyIn('history', stored, notAsking)}
    or ${anyIn('tombstones', removed, sql`and event.entity <> 'requested_sample'`)}))`
}
