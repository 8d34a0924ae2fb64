import type { Values } from '../../../domain/catalogue/entities.ts'
import { type Actor, requireOwner } from '../../store/visibility/actor.ts'
import { finishing } from '../deposit/drafts.ts'
import { type Db, findHost, liveHosts, liveSamples } from '../../store/visibility/find.ts'
import { findByUuid } from '../deposit/repeats.ts'
import { readValues } from '../../store/changes/input.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'
import { updateEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { notFound } from '../../platform/http/errors.ts'

type Body = Record<string, unknown>
type HostValues = Partial<Values<'host'>>

export async function requireHost(db: Db, actor: Actor, id: number): Promise<Stored<'host'>> {
  const host = await findHost(db, actor, id)
  if (!host) throw notFound('Hospedeiro não encontrado.')
  return host
}

export async function requireOwnHost(db: Db, actor: Actor, id: number): Promise<Stored<'host'>> {
  const host = await requireHost(db, actor, id)
  requireOwner(actor, host.owner_id)
  return host
}

/** The caller's host that this form already made, as a draft or in full. */
export async function findOwnByUuid(
  db: Db,
  actor: Actor,
  uuid: unknown,
): Promise<Stored<'host'> | undefined> {
  const host = await findByUuid(db, 'host', uuid)
  return host?.owner_id === actor.id && !host.deleted_at ? host : undefined
}

/** The values of a new host. Its condition is 'vivo' unless one is given. */
export function readNewHost(db: Db, body: Body): Promise<HostValues> {
  return readValues(db, 'host', { ...body, vitality: body.vitality || body.condicao || 'vivo' })
}

export function finishDraft(writer: Writer, draft: Stored<'host'>, values: HostValues) {
  return updateEntity(writer, 'host', draft, { ...finishing('host'), ...values })
}

export async function editHost(writer: Writer, host: Stored<'host'>, body: Body): Promise<Stored<'host'>> {
  return updateEntity(writer, 'host', host, await readValues(writer.db, 'host', body, host))
}

/** The hosts named and those of the records named. One that is gone, or is someone else's, refuses them all. */
export async function selectedHosts(
  db: Db,
  actor: Actor,
  { host_ids, record_ids }: { host_ids: number[]; record_ids: number[] },
): Promise<Stored<'host'>[]> {
  const records = await liveSamples(db)
    .select('host_id')
    .where('samples.id', 'in', [0, ...record_ids])
    .execute()
  const ids = new Set([...host_ids, ...records.map((record) => record.host_id)])
  const rows = await liveHosts(db)
    .selectAll()
    .where('id', 'in', [0, ...ids])
    .execute()
  if (rows.length < ids.size || records.length < new Set(record_ids).size)
    throw notFound('Um dos registros selecionados foi removido. Atualize a lista e tente novamente.')
  for (const row of rows)
    requireOwner(actor, row.owner_id, `${row.catalog_number} é de outra pessoa. Nada foi alterado.`)
  return rows.map((row) => fromRow('host', row))
}
