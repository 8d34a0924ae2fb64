import type { accountsChannels } from '../../../preload/channels/accounts.ts'
import type { Handlers } from './handler.ts'

export const accountsHandlers: Handlers<typeof accountsChannels> = {}
