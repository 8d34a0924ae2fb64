import type { referenceChannels } from '../../../preload/channels/reference.ts'
import type { Handlers } from './handler.ts'

export const referenceHandlers: Handlers<typeof referenceChannels> = {}
