/*
 * Finds the host that a merged record went into. That host lists the record's catalogue number and lab id in
 * `former_ids`, which exports carry; the record's tombstone adds its UUID, and the project that its lab id was in.
 */
import type { Kysely } from 'kysely'
import { splitCatalogNumber } from '../../../domain/catalogue/codes.ts'
import { hostKey } from '../../../domain/catalogue/identifiers.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { type Cells, rowsWhere } from '../rows/look-up.ts'
import { formerIdsIn } from '../rows/rows.ts'
import { holdersOf } from './codes.ts'

export interface MergedHosts {
  /** By a former catalogue number or UUID. */
  byCode: Map<unknown, Cells>
  byLabKey: Map<unknown, Cells>
}

function cellsIn(json: unknown): Cells {
  return JSON.parse(String(json)) as Cells
}

export async function findMergedHosts(db: Kysely<Tables>): Promise<MergedHosts> {
  const hosts = await db.selectFrom('hosts').selectAll().where('former_ids', 'is not', null).execute()
  const holders = await holdersOf(
    db,
    hosts.flatMap((host) => formerIdsIn(host.former_ids)),
  )
  const tombstones = await rowsWhere(db, 'tombstones', 'uuid', holders.values(), ['uuid', 'content'])
  const removed = new Map(tombstones.map(({ uuid, content }) => [uuid, cellsIn(content)]))
  const merged: MergedHosts = { byCode: new Map(), byLabKey: new Map() }
  for (const host of hosts) {
    for (const id of formerIdsIn(host.former_ids)) {
      const record = removed.get(holders.get(id) ?? null)
      if (record || splitCatalogNumber(id)) merged.byCode.set(id, host)
      else merged.byLabKey.set(hostKey({ ...host, other_catalog_numbers: id }), host)
      if (record) merged.byCode.set(record.uuid, host)
      if (record?.lab_key) merged.byLabKey.set(record.lab_key, host)
    }
  }
  return merged
}

/** By the id of each host that a sample was moved out of, the ids of those samples. */
export async function findMovedSamples(db: Kysely<Tables>): Promise<Map<unknown, number[]>> {
  const events = await db
    .selectFrom('history')
    .select(['entity_id', 'before'])
    .where('change_set_id', 'in', db.selectFrom('change_sets').select('id').where('kind', '=', 'move'))
    .execute()
  const byHost = Map.groupBy(events, ({ before }): unknown => cellsIn(before).host_id)
  return new Map(Array.from(byHost, ([host, moves]) => [host, moves.map(({ entity_id }) => entity_id)]))
}
