import { addedTermSchema, type StoredTerm } from '../domain/vocabularies/schemas.ts'
import type { Api } from './api.ts'

export function fetchAddedTerms(api: Api): Promise<StoredTerm[]> {
  return api.list('/api/ext/vocabularies/', addedTermSchema)
}
