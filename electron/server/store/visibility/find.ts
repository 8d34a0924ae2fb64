import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { type Actor, owns } from './actor.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { fromRow, type Stored } from '../rows/rows.ts'
import { findEntity } from '../rows/look-up.ts'
import type { Subject } from '../../../domain/records/schemas.ts'
import { isListed, listed } from '../rows/listed.ts'
import { notFound } from '../../platform/http/errors.ts'

export type Db = Kysely<Tables>

export interface SampleWithHost {
  sample: Stored<'sample'>
  host: Stored<'host'>
}

/** A host that this person may see: not in the bin, and not someone else's draft. */
export async function findHost(db: Db, actor: Actor, id: number): Promise<Stored<'host'> | undefined> {
  const host = await findEntity(db, 'host', id)
  return host && !host.deleted_at && (!host.is_draft || host.owner_id === actor.id) ? host : undefined
}

/** A sample that this person may see, by its id (a number) or its `material_sample_id` (a text). */
export async function findSample(
  db: Db,
  actor: Actor,
  key: number | string,
): Promise<SampleWithHost | undefined> {
  const row = await db
    .selectFrom('samples')
    .selectAll()
    .where((eb) => (typeof key === 'number' ? eb('id', '=', key) : eb('material_sample_id', '=', key.trim())))
    .executeTakeFirst()
  if (!row || row.deleted_at || (row.is_draft && row.created_by_id !== actor.id)) return undefined
  const host = await findHost(db, actor, row.host_id)
  return host && { sample: fromRow('sample', row), host }
}

/** An aliquot or a diagnosis, with the sample and host that it hangs from. */
export async function findChild<E extends 'aliquot' | 'diagnosis'>(
  db: Db,
  actor: Actor,
  entity: E,
  id: number,
): Promise<(SampleWithHost & { row: Stored<E> }) | undefined> {
  const row = await findEntity(db, entity, id)
  const parents = row && (await findSample(db, actor, Number((row as LooseValues).sample_id)))
  return parents && { ...parents, row }
}

/** Samples outside the bin, drafts included, joined to their hosts. */
export function samplesWithHosts(db: Db) {
  return db
    .selectFrom('samples')
    .innerJoin('hosts', 'hosts.id', 'samples.host_id')
    .where('samples.deleted_at', 'is', null)
    .where('hosts.deleted_at', 'is', null)
}

/** Finished hosts outside the bin. */
export function liveHosts(db: Db) {
  return db.selectFrom('hosts').where(listed('hosts'))
}

/** A person's own unfinished hosts. */
export function draftHosts(db: Db, actor: Actor) {
  return db.selectFrom('hosts').where('owner_id', '=', actor.id).where('is_draft', '=', 1)
}

/** Each aliquot, and each sample that has none. Records in the bin are here too: their tubes are still in the freezer. */
export function allTubes(db: Db) {
  return db
    .selectFrom('samples')
    .innerJoin('hosts', 'hosts.id', 'samples.host_id')
    .leftJoin('aliquots', 'aliquots.sample_id', 'samples.id')
    .where('samples.is_draft', '=', 0)
}

/** Finished samples outside the bin, joined to their hosts. */
export function liveSamples(db: Db) {
  return samplesWithHosts(db).where('samples.is_draft', '=', 0)
}

/** What a presenter needs to know of a row's sample. */
export interface Parent {
  material_sample_id: string | null
  isOwner: boolean
}

export function parentOf(actor: Actor, { sample, host }: SampleWithHost): Parent {
  return { material_sample_id: sample.material_sample_id, isOwner: owns(actor, host.owner_id) }
}

export interface Found {
  host: Stored<'host'>
  sample: Stored<'sample'> | null
}

export function recordNotFound(): Error {
  return notFound('Registro não encontrado.')
}

/** A finished record or host, in the bin or not. */
export async function findSubject(db: Db, { kind, id }: Subject): Promise<Found> {
  const sample = kind === 'sample' ? await findEntity(db, 'sample', id) : null
  const host = sample === undefined ? undefined : await findEntity(db, 'host', sample?.host_id ?? id)
  if (!host || host.is_draft || sample?.is_draft) throw recordNotFound()
  return { host, sample: sample ?? null }
}

export async function findListed(db: Db, subject: Subject): Promise<Found> {
  const found = await findSubject(db, subject)
  if (!isListed(found.host) || !isListed(found.sample ?? {})) throw recordNotFound()
  return found
}
