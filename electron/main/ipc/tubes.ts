import type { tubesChannels } from '../../../preload/channels/tubes.ts'
import type { Handlers } from './handler.ts'

export const tubesHandlers: Handlers<typeof tubesChannels> = {}
