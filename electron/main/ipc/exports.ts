import type { exportsChannels } from '../../../preload/channels/exports.ts'
import type { Handlers } from './handler.ts'

export const exportsHandlers: Handlers<typeof exportsChannels> = {}
