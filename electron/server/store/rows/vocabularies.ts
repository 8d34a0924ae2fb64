import type { Kysely } from 'kysely'
import {
  buildVocabularies,
  BUILT_IN_VOCABULARIES,
  type Vocabularies,
} from '../../../domain/catalogue/vocabularies.ts'
import type { StoredTerm } from '../../../domain/vocabularies/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'

export function addedTerms(db: Kysely<Tables>): Promise<StoredTerm[]> {
  return db.selectFrom('vocabulary_terms').selectAll().orderBy('id').execute()
}

export async function loadVocabularies(db: Kysely<Tables>): Promise<Vocabularies> {
  const added = await addedTerms(db)
  return added.length > 0 ? buildVocabularies(added) : BUILT_IN_VOCABULARIES
}
