import type { Kysely } from 'kysely'
import type { Subject } from '../../../domain/records/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Stored } from '../../store/rows/rows.ts'
import { findEntity } from '../../store/changes/store.ts'
import { notFound } from '../../platform/http/errors.ts'

export interface Found {
  host: Stored<'host'>
  sample: Stored<'sample'> | null
}

export function recordNotFound(): Error {
  return notFound('Registro não encontrado.')
}

/** A finished record or host, in the bin or not. */
export async function findSubject(db: Kysely<Tables>, { kind, id }: Subject): Promise<Found> {
  const sample = kind === 'sample' ? await findEntity(db, 'sample', id) : null
  const host = sample === undefined ? undefined : await findEntity(db, 'host', sample?.host_id ?? id)
  if (!host || host.is_draft || sample?.is_draft) throw recordNotFound()
  return { host, sample: sample ?? null }
}

export async function findListed(db: Kysely<Tables>, subject: Subject): Promise<Found> {
  const found = await findSubject(db, subject)
  if (found.host.deleted_at || found.sample?.deleted_at) throw recordNotFound()
  return found
}
