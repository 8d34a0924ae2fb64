/* A host with all that is under it. A copy gets the whole of one whenever any part has changed. */
import { sql } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { listOf, parsedRowsWhere, slices } from '../../store/rows/look-up.ts'
import { PEOPLE, POINTERS, toPortable, without } from '../../store/rows/portable.ts'
import type { Kind } from '../../store/rows/rows.ts'
import { POLICY, SYNCED } from '../../store/rows/sync-policy.ts'
import type { Db } from '../../store/visibility/find.ts'
import { pointersTo } from '../sync/land.ts'
import type { Page, SentEvent } from '../sync/messages.ts'

/** By entity and id. */
type Found = Map<Kind, Map<unknown, { stored: LooseValues; host: string }>>

async function findFamilies(db: Db, hostIds: readonly number[]): Promise<Found> {
  const found: Found = new Map(
    SYNCED.filter((kind) => POLICY[kind] === 'record').map((kind) => [kind, new Map()]),
  )
  for (const stored of await parsedRowsWhere(db, 'host', 'id', hostIds))
    found.get('host')?.set(stored.id, { stored, host: String(stored.uuid) })
  // Whatever hangs from a tube names its sample too.
  for (const parent of ['host', 'sample', 'diagnosis'] as const) {
    const parents = found.get(parent) ?? new Map<unknown, { host: string }>()
    for (const { entity, column } of pointersTo(parent).filter((pointer) => pointer.entity !== parent))
      for (const stored of await parsedRowsWhere(db, entity, column, [...parents.keys()].map(Number)))
        if (!stored.is_draft)
          found.get(entity)?.set(stored.id, { stored, host: parents.get(stored[column])?.host ?? '' })
  }
  return found
}

async function historyOf(db: Db, found: Found): Promise<SentEvent[]> {
  const uuidOf = (entity: string, id: unknown) =>
    (found.get(entity as Kind)?.get(id)?.stored.uuid as string | undefined) ?? null
  // Ids mean nothing elsewhere.
  const portable = (json: string | null) =>
    json && JSON.stringify(without(readValuesJson(json), [...Object.keys(POINTERS), ...PEOPLE]))
  const sent: SentEvent[] = []
  for (const ids of slices([...(found.get('host')?.keys() ?? [])].map(Number))) {
    const events = await db
      .selectFrom('history as h')
      .leftJoin('users', 'users.id', 'h.user_id')
      .leftJoin('change_sets as s', 's.id', 'h.change_set_id')
      .select([
        'h.id',
        'entity',
        'entity_id',
        'host_id',
        'sample_id',
        'action',
        'users.uuid as user',
        'h.workstation',
      ])
      .select(['h.at', 's.reason', 'before', 'after'])
      .where('host_id', 'in', listOf(db, ids))
      .execute()
    for (const { id: _, host_id, sample_id, ...event } of events.sort((a, b) => a.id - b.id)) {
      const sample = uuidOf('sample', sample_id)
      if (!found.has(event.entity as Kind) || (sample_id && !sample)) continue
      sent.push({
        ...{
          ...event,
          entity: event.entity as Kind,
          before: portable(event.before),
          after: portable(event.after),
        },
        ...{ uuid: uuidOf(event.entity, event.entity_id), host: uuidOf('host', host_id) ?? '', sample },
      })
    }
  }
  return sent
}

async function formerCodes(db: Db, found: Found): Promise<Page['codes']> {
  const edited = [...(found.get('aliquot')?.values() ?? [])].filter(({ stored }) => stored.version !== 1)
  const codes: Page['codes'][] = []
  for (const ids of slices(edited.map(({ stored }) => Number(stored.id)))) {
    const { rows } = await sql<Page['codes'][number]>`
      select c.code, c.entity, c.uuid from aliquots a join samples s on s.id = a.sample_id
      join codes c on c.code > s.material_sample_id || '-A' and c.code < s.material_sample_id || '-A:'
      where a.id in (${sql.raw(ids.join())}) and c.uuid = a.uuid and c.code <> a.tube_id`.execute(db)
    codes.push(rows)
  }
  return codes.flat()
}

export async function portableRows(
  db: Db,
  entity: Kind,
  rows: readonly { stored: LooseValues; host: string | null }[],
) {
  const values = await toPortable(
    db,
    entity,
    rows.map(({ stored }) => stored),
  )
  return rows.map(({ stored, host }, at) => ({
    entity,
    uuid: String(stored.uuid),
    host,
    values: values[at] ?? {},
  }))
}

export async function readFamilies(
  db: Db,
  hostIds: readonly number[],
): Promise<Pick<Page, 'rows' | 'history' | 'codes'>> {
  const found = await findFamilies(db, hostIds)
  const rows: Page['rows'][] = []
  // In the order of their making, which is the order of a tube's events.
  for (const [entity, byId] of found)
    rows.push(
      await portableRows(
        db,
        entity,
        [...byId.values()].sort((a, b) => Number(a.stored.id) - Number(b.stored.id)),
      ),
    )
  return { rows: rows.flat(), history: await historyOf(db, found), codes: await formerCodes(db, found) }
}
