import type { importsChannels } from '../../../preload/channels/imports.ts'
import type { Handlers } from './handler.ts'

export const importsHandlers: Handlers<typeof importsChannels> = {}
