import type { recordsChannels } from '../../../preload/channels/records.ts'
import type { Handlers } from './handler.ts'

export const recordsHandlers: Handlers<typeof recordsChannels> = {}
