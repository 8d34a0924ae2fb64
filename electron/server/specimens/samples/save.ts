import { HOST_MISSING } from '../../../domain/samples/schemas.ts'
import { type Actor, requireOwner } from '../../store/visibility/actor.ts'
import { type Db, findHost } from '../../store/visibility/find.ts'
import { findByUuid } from '../deposit/repeats.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'
import { isListed } from '../../store/rows/listed.ts'

/** The caller's finished host that a new sample names, by id or else by catalogue number. */
export async function findNamedHost(
  db: Db,
  actor: Actor,
  { hospedeiro, catalog_number }: { hospedeiro?: number | null; catalog_number?: string | null },
): Promise<Stored<'host'> | undefined> {
  const numbered = db
    .selectFrom('hosts')
    .selectAll()
    .where('catalog_number', '=', catalog_number ?? '')
  const row = hospedeiro ? undefined : await numbered.executeTakeFirst()
  const host = row ? fromRow('host', row) : await findHost(db, actor, hospedeiro ?? 0)
  if (!host || !isListed(host)) return undefined
  requireOwner(actor, host.owner_id, 'Apenas o responsável pelo hospedeiro pode cadastrar amostras nele.')
  return host
}

export function missingHost(body: { hospedeiro?: number | null; catalog_number?: string | null }) {
  const named = body.hospedeiro ?? body.catalog_number
  return { hospedeiro: [HOST_MISSING], ...(!named && { catalog_number: ['Catalog Number é obrigatório'] }) }
}

/** The caller's sample of this host that this form already made, as a draft or in full. */
export async function findEarlier(db: Db, actor: Actor, host: Stored<'host'>, uuid: unknown) {
  const sample = await findByUuid(db, 'sample', uuid)
  const own = sample?.host_id === host.id && sample.created_by_id === actor.id && !sample.deleted_at
  return own ? sample : undefined
}
