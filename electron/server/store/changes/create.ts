import { randomUUID } from 'node:crypto'
import type { Kysely } from 'kysely'
import type { Values } from '../../../domain/catalogue/entities.ts'
import { catalogNumber, diagnosisId, sampleId, sampleSerial } from '../../../domain/catalogue/identifiers.ts'
import { fold } from '../../../domain/text.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Stored } from '../rows/rows.ts'
import { type Changes, insertEntity } from './store.ts'
import type { Writer } from './writer.ts'

/** Takes `count` catalogue serials, never to be given again, and returns the first. `db` is a transaction's. */
export async function reserveSerials(db: Kysely<Tables>, count: number): Promise<number> {
  const { value } = await db
    .updateTable('counters')
    .set((eb) => ({ value: eb('value', '+', count) }))
    .where('name', '=', 'catalog_serial')
    .returning('value')
    .executeTakeFirstOrThrow()
  return value - count + 1
}

export async function nextCatalogNumber(w: Writer): Promise<string> {
  return catalogNumber(w.site, await reserveSerials(w.db, 1))
}

/** Samples in the bin keep their numbers. */
export async function nextSampleId(
  w: Writer,
  host: Pick<Stored<'host'>, 'id' | 'catalog_number'>,
): Promise<string> {
  const siblings = await w.db
    .selectFrom('samples')
    .select('material_sample_id')
    .where('host_id', '=', host.id)
    .execute()
  return sampleId(
    host.catalog_number,
    Math.max(0, ...siblings.map((sample) => sampleSerial(sample.material_sample_id ?? '') ?? 0)) + 1,
  )
}

/** The institution's code as it is listed, after listing it if it is new. */
export async function ensureInstitution(w: Writer, code: string): Promise<string> {
  const listed = await w.db
    .selectFrom('institutions')
    .select('institution_code')
    .where('name_key', '=', fold(code))
    .executeTakeFirst()
  return (
    (listed ?? (await insertEntity(w, 'institution', { institution_code: code }))).institution_code ?? code
  )
}

/** The pathogen's name as it is listed, after listing it if it is new. */
export async function ensurePathogen(w: Writer, name: string, type: string | null): Promise<string> {
  const listed = await w.db
    .selectFrom('pathogens')
    .select('scientific_name')
    .where('name_key', '=', fold(name))
    .executeTakeFirst()
  return (
    (listed ?? (await insertEntity(w, 'pathogen', { scientific_name: name, type }))).scientific_name ?? name
  )
}

export type Classification = Pick<Values<'host'>, 'vernacular_name' | 'classe' | 'order' | 'family' | 'genus'>

export function classificationOf(
  db: Kysely<Tables>,
  scientificName: string,
): Promise<Classification | undefined> {
  return db
    .selectFrom('taxa')
    .select(['vernacular_name', 'classe', 'order', 'family', 'genus'])
    .where('name_key', '=', fold(scientificName))
    .executeTakeFirst()
}

/** What the server adds to a new host: its number, the name first given, and the listed ranks that were left blank. */
export async function completeHost(
  w: Writer,
  values: Partial<Values<'host'>>,
): Promise<Partial<Values<'host'>>> {
  const listed = await classificationOf(w.db, values.scientific_name ?? '')
  return {
    ...listed,
    ...Object.fromEntries(
      Object.entries(values).filter(([, value]) => value !== null && value !== undefined),
    ),
    catalog_number: await nextCatalogNumber(w),
    institution_code: await ensureInstitution(w, values.institution_code ?? ''),
    original_scientific_name: values.scientific_name ?? null,
  }
}

export async function createHost(
  w: Writer,
  ownerId: number,
  values: Partial<Values<'host'>>,
): Promise<Stored<'host'>> {
  return insertEntity(w, 'host', { ...(await completeHost(w, values)), owner_id: ownerId })
}

export async function createSample(
  w: Writer,
  host: Stored<'host'>,
  values: Partial<Values<'sample'>>,
): Promise<Stored<'sample'>> {
  return insertEntity(w, 'sample', {
    ...values,
    host_id: host.id,
    material_sample_id: await nextSampleId(w, host),
  })
}

export async function createDiagnosis(
  w: Writer,
  values: Changes<'diagnosis'> & { sample_id: number },
): Promise<Stored<'diagnosis'>> {
  const uuid = values.uuid ?? randomUUID()
  return insertEntity(w, 'diagnosis', {
    ...values,
    uuid,
    diagnostico_id: values.diagnostico_id ?? diagnosisId(Date.parse(w.now), uuid),
    patogeno_scientific_name: await ensurePathogen(
      w,
      values.patogeno_scientific_name ?? '',
      values.target_pathogen ?? null,
    ),
  })
}
