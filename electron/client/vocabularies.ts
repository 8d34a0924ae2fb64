import { addedTermSchema, type StoredTerm } from '../domain/vocabularies/schemas.ts'
import type { Api } from './api.ts'

const VOCABULARIES = '/api/ext/vocabularies/'

export function fetchAddedTerms(api: Api): Promise<StoredTerm[]> {
  return api.list(VOCABULARIES, addedTermSchema)
}

export function addTerm(api: Api, term: Pick<StoredTerm, 'vocabulary' | 'label'>): Promise<StoredTerm> {
  return api.post(VOCABULARIES, term, addedTermSchema)
}

export function renameTerm(api: Api, id: number, label: string): Promise<StoredTerm> {
  return api.patch(`${VOCABULARIES}${id}/`, { label }, addedTermSchema)
}

export function removeTerm(api: Api, id: number): Promise<void> {
  return api.delete(`${VOCABULARIES}${id}/`)
}
