import type { Kysely } from 'kysely'
import { z } from 'zod'
import type { Pathogen } from '../../../domain/pathogens/schemas.ts'
import type { Taxon } from '../../../domain/taxonomy/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'

export interface StoredName {
  id: number
  name_key: string
  source: string | null
}

const namesSchema = z.array(z.string())

function readNames(json: string | null): string[] {
  return json === null ? [] : namesSchema.parse(JSON.parse(json))
}

/** In alphabetical order. `vernacular_name` holds all the common names, the usual one first. */
export async function readTaxa(db: Kysely<Tables>): Promise<(Taxon & StoredName)[]> {
  const rows = await db
    .selectFrom('taxa')
    .select([
      'id',
      'name_key',
      'source',
      'scientific_name',
      'vernacular_name',
      'other_common_names',
      'classe',
      'order',
      'family',
      'genus',
      'former_names',
    ])
    .orderBy('name_key')
    .execute()
  return rows.map(({ other_common_names, ...row }) => ({
    ...row,
    vernacular_name: other_common_names
      ? `${row.vernacular_name}, ${other_common_names}`
      : row.vernacular_name,
    former_names: readNames(row.former_names),
  }))
}

/** In alphabetical order. */
export async function readPathogens(db: Kysely<Tables>): Promise<(Pathogen & StoredName)[]> {
  const rows = await db
    .selectFrom('pathogens')
    .select([
      'id',
      'name_key',
      'source',
      'scientific_name',
      'type',
      'vernacular_name',
      'former_names',
      'parent_name',
    ])
    .orderBy('name_key')
    .execute()
  return rows.map((row) => ({
    ...row,
    scientific_name: row.scientific_name ?? '',
    former_names: readNames(row.former_names),
  }))
}
