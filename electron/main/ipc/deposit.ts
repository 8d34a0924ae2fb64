import type { depositChannels } from '../../../preload/channels/deposit.ts'
import type { Handlers } from './handler.ts'

export const depositHandlers: Handlers<typeof depositChannels> = {}
