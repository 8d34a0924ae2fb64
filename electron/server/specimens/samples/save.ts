import type { Values } from '../../../domain/catalogue/entities.ts'
import { automaticCollectionNumbers, CAPTURE_FIELDS } from '../../../domain/samples/collection.ts'
import { HOST_MISSING } from '../../../domain/samples/schemas.ts'
import { type Actor, requireOwner } from '../../store/visibility/actor.ts'
import { finishing } from '../deposit/drafts.ts'
import { type Db, findHost } from '../../store/visibility/find.ts'
import { findByUuid } from '../deposit/repeats.ts'
import { nextSampleId } from '../../store/changes/create.ts'
import { readValues } from '../../store/changes/input.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'
import { insertEntity, updateEntity } from '../../store/changes/store.ts'
import type { Writer } from '../../store/changes/writer.ts'

type Body = Record<string, unknown>
type SampleValues = Partial<Values<'sample'>>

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
  if (!host || host.is_draft || host.deleted_at) return undefined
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

/** The values of a new sample. With `mesmo_captura`, a blank date or permit is the host's. */
export async function readNewSample(db: Db, body: Body, host?: Stored<'host'>): Promise<SampleValues> {
  const sameCapture = (body.mesmo_captura ?? body.mesmoCaptura) === true
  const copied = sameCapture ? CAPTURE_FIELDS.filter((name) => !body[name] && host?.[name]) : []
  const filled = { ...body, ...Object.fromEntries(copied.map((name) => [name, host?.[name]])) }
  return { ...(await readValues(db, 'sample', filled)), material_sample_id: null }
}

export async function storeSample(
  w: Writer,
  host: Stored<'host'>,
  values: SampleValues,
  draft?: Stored<'sample'>,
): Promise<Stored<'sample'>> {
  const numbered = { ...values, material_sample_id: await nextSampleId(w, host) }
  const complete = { ...numbered, ...automaticCollectionNumbers(numbered) }
  return draft
    ? updateEntity(w, 'sample', draft, { ...finishing('sample'), ...complete })
    : insertEntity(w, 'sample', { ...complete, host_id: host.id })
}

export async function editSample(w: Writer, sample: Stored<'sample'>, body: Body): Promise<Stored<'sample'>> {
  const changes = await readValues(w.db, 'sample', body, sample)
  const touchesNumbers = ['depositado_colecao', 'colecao_voucher', 'colecao_numero'].some(
    (name) => name in changes,
  )
  const numbers = touchesNumbers ? automaticCollectionNumbers({ ...sample, ...changes }) : {}
  return updateEntity(w, 'sample', sample, { ...changes, ...numbers })
}
