import type { updatesChannels } from '../../../preload/channels/updates.ts'
import type { Handlers } from './handler.ts'

export const updatesHandlers: Handlers<typeof updatesChannels> = {}
