import type { Endpoints } from '../endpoint.ts'
import { type BackupSettings, backupSettingsSchema, backupStatusSchema } from './schemas.ts'

export const backupsEndpoints = {
  'backups.status': {
    route: 'GET /api/ext/backups/',
    summary: 'The backups, their folder and the latest failure',
    access: 'admin',
    capability: 'backups',
    returns: backupStatusSchema,
    window: true,
  },
  'backups.start': {
    route: 'POST /api/ext/backups/',
    summary: 'Start a backup; its outcome shows in the list',
    access: 'admin',
    returns: backupStatusSchema,
    status: 202,
    window: true,
  },
  'backups.configure': {
    route: 'PATCH /api/ext/backups/settings/',
    summary: 'Choose the backup folder or how many copies to keep, or decline a second disk',
    access: 'admin',
    body: backupSettingsSchema.partial(),
    // Whoever names the folder can write on that computer, and have the whole database sent to a share of their own.
    local: ({ folder }: Partial<BackupSettings>) => folder !== undefined,
    returns: backupStatusSchema,
    window: true,
  },
} as const satisfies Endpoints
