import type { Holder, HolderEntity } from '../../../domain/attachments/schemas.ts'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { conflict, notFound } from '../../platform/http/errors.ts'
import { holderOf } from '../../store/changes/attachments.ts'
import { isListed } from '../../store/rows/listed.ts'
import { findEntity, parsedRowsWhere } from '../../store/rows/look-up.ts'
import type { Stored } from '../../store/rows/rows.ts'
import { type Actor, owns, requireOwner } from '../../store/visibility/actor.ts'
import { type Db, findHost, findSample, recordNotFound } from '../../store/visibility/find.ts'
import { visibleRuns } from '../../store/visibility/runs.ts'
import { requireShipment, shipmentsOf } from '../shipments/read.ts'

/** The host of a finished row that is not in the bin. */
async function hostOf(db: Db, actor: Actor, entity: HolderEntity, row: LooseValues | undefined) {
  if (!row || entity === 'shipment' || entity === 'permit' || entity === 'run' || !isListed(row))
    return undefined
  if (entity === 'host') return findHost(db, actor, Number(row.id))
  return (await findSample(db, actor, Number(entity === 'sample' ? row.id : row.sample_id)))?.host
}

function isOwnPermit(actor: Actor, entity: HolderEntity, row: LooseValues | undefined): boolean {
  return entity === 'permit' && owns(actor, Number(row?.created_by_id))
}

async function seesRun(db: Db, actor: Actor, id: number): Promise<boolean> {
  return Boolean(await visibleRuns(db, actor).select('id').where('id', '=', id).executeTakeFirst())
}

/** The file that a run was read from is its evidence, and leaves only with that reading. */
export async function refuseIfRead(db: Db, { run_id, sha256 }: Stored<'attachment'>): Promise<void> {
  const run = db
    .selectFrom('runs')
    .select('id')
    .where('id', '=', run_id ?? 0)
  if (await run.where('readings', 'like', `%${sha256}%`).executeTakeFirst())
    throw conflict('Este é o arquivo de que a corrida foi lida, e fica com ela.', 'run_file')
}

/** Whoever sees a run only as the evidence of a test of theirs reads its files, and changes none. */
export async function requireOwnRun(db: Db, actor: Actor, id: number | null): Promise<void> {
  const run = id ? await findEntity(db, 'run', id) : undefined
  if (run) requireOwner(actor, run.created_by_id ?? 0, 'Esta corrida é de outro grupo de trabalho.')
}

/** The id of a row whose files this person may list. */
export async function requireHolder(db: Db, actor: Actor, { entity, uuid }: Holder): Promise<number> {
  const [row] = await parsedRowsWhere(db, entity, 'uuid', [uuid.toLowerCase()])
  if (entity === 'shipment') return (await requireShipment(db, actor, uuid.toLowerCase())).id
  if (isOwnPermit(actor, entity, row)) return Number(row?.id)
  if (entity === 'run' && row && (await seesRun(db, actor, Number(row.id)))) return Number(row.id)
  const host = await hostOf(db, actor, entity, row)
  if (!host) throw recordNotFound()
  requireOwner(
    actor,
    host.owner_id,
    'Os anexos são visíveis apenas ao responsável pelo registro e aos seus grupos.',
  )
  return Number(row?.id)
}

/** Someone else's attachment is answered like one that does not exist. */
export async function requireAttachment(db: Db, actor: Actor, uuid: string): Promise<Stored<'attachment'>> {
  const row = await db
    .selectFrom('attachments')
    .selectAll()
    .where('uuid', '=', uuid.toLowerCase())
    .executeTakeFirst()
  if (row) {
    const { entity, id } = holderOf(row)
    if (
      entity === 'shipment' &&
      (await shipmentsOf(db, actor).select('id').where('id', '=', Number(id)).executeTakeFirst())
    )
      return row
    const holder = await findEntity(db, entity, Number(id))
    if (isOwnPermit(actor, entity, holder)) return row
    const host = await hostOf(db, actor, entity, holder)
    if (entity === 'run' && (await seesRun(db, actor, Number(id)))) return row
    if (host && owns(actor, host.owner_id)) return row
  }
  throw notFound('Anexo não encontrado.')
}
