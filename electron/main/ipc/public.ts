import type { publicChannels } from '../../../preload/channels/public.ts'
import type { Handlers } from './handler.ts'

export const publicHandlers: Handlers<typeof publicChannels> = {}
