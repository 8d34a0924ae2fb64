import { animalId } from '../../../domain/hosts/animal.ts'
import { forbidden, notFound } from '../../platform/http/errors.ts'
import { findLabel } from '../../store/identity/codes.ts'
import { listOf, rowsWhere } from '../../store/rows/look-up.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'

/** Every pool's tubes, those in the bin too. A pool has no owner: it belongs to the owners of these. */
export function pooledTubes(db: Db) {
  return db
    .selectFrom('pool_members')
    .innerJoin('aliquots', 'aliquots.uuid', 'pool_members.aliquot_uuid')
    .innerJoin('samples', 'samples.id', 'aliquots.sample_id')
    .innerJoin('hosts', 'hosts.id', 'samples.host_id')
}

/** The tubes of these pools, in the order in which they went in. `animal` is null for one in the bin. */
export async function membersOf(db: Db, poolUuids: readonly string[]) {
  const rows = await pooledTubes(db)
    .select(['pool_uuid', 'aliquot_uuid', 'aliquots.id as aliquot_id', 'aliquots.sample_id', 'tube_id'])
    .select(['samples.uuid as sample_uuid', 'samples.material_sample', 'samples.host_id', 'hosts.owner_id'])
    .select(['hosts.uuid as host_uuid', 'hosts.other_catalog_numbers', 'hosts.scientific_name'])
    .select(['individual_mark', 'hosts.institution_code', 'mark_institution', 'animal_link'])
    .select('samples.event_date')
    .select((eb) => eb.fn.coalesce('samples.deleted_at', 'hosts.deleted_at').as('deleted_at'))
    .where('pool_uuid', 'in', listOf(db, ['', ...poolUuids]))
    .orderBy('pool_members.id')
    .execute()
  return rows.map((row) => ({
    ...row,
    animal: row.deleted_at ? null : (animalId(row) ?? String(row.host_id)),
  }))
}

export type Member = Awaited<ReturnType<typeof membersOf>>[number]

export interface OwnPool {
  uuid: string
  code: string
  tube_count: number
  /** Without those in the bin. */
  members: Member[]
}

/** By UUID, pools that the person may test or change: all their tubes are that person's. */
export async function requirePools(db: Db, actor: Actor, uuids: readonly string[]) {
  const members = Map.groupBy(await membersOf(db, uuids), ({ pool_uuid }) => pool_uuid)
  const pools = new Map<string, OwnPool>()
  for (const row of await rowsWhere(db, 'pools', 'uuid', uuids)) {
    const [uuid, code] = [String(row.uuid), String(row.code)]
    const tubes = members.get(uuid) ?? []
    if (!tubes.some(({ owner_id }) => owns(actor, owner_id))) continue
    if (!tubes.every(({ owner_id }) => owns(actor, owner_id)))
      throw forbidden(`O pool ${code} tem tubos de outra pessoa.`)
    const listed = tubes.filter(({ animal }) => animal !== null)
    pools.set(uuid, { uuid, code, tube_count: Number(row.tube_count), members: listed })
  }
  if (uuids.some((uuid) => !pools.has(uuid))) throw notFound('Pool não encontrado.')
  return pools
}

/** The pool that a scanned or typed code names, whoever's it is, and when it was removed. */
export async function findPoolLabel(db: Db, text: string) {
  const label = await findLabel(db, text.trim())
  return label?.entity === 'pool' && label.uuid ? { ...label, uuid: label.uuid } : undefined
}
