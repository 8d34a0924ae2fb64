import type { accountsChannels } from '../../../preload/channels/accounts.ts'
import { fetchAddedTerms } from '../../client/vocabularies.ts'
import type { Handlers } from './handler.ts'

export const accountsHandlers: Handlers<typeof accountsChannels> = {
  'vocabularies.added': (_args, { api, can }) => (can('vocabularies') ? fetchAddedTerms(api) : []),
}
