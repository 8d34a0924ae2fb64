import type { backupsChannels } from '../../../preload/channels/backups.ts'
import type { Handlers } from './handler.ts'

export const backupsHandlers: Handlers<typeof backupsChannels> = {}
