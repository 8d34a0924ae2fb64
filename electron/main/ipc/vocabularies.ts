import { vocabulariesChannels } from '../../../preload/channels/vocabularies.ts'
import { addTerm, fetchAddedTerms, removeTerm, renameTerm } from '../../client/vocabularies.ts'
import type { Handlers } from './handler.ts'

export const channels = vocabulariesChannels

export const handlers: Handlers<typeof channels> = {
  'vocabularies.added': (_args, { api, can }) => (can('vocabularies') ? fetchAddedTerms(api) : []),
  'vocabularies.add': (term, { api }) => addTerm(api, term),
  'vocabularies.rename': ({ id, label }, { api }) => renameTerm(api, id, label),
  'vocabularies.remove': ({ id }, { api }) => removeTerm(api, id),
}
