import { type BackupSettings, type BackupStatus, backupStatusSchema } from '../domain/backups/schemas.ts'
import type { Api } from './api.ts'

export function fetchBackupStatus(api: Api): Promise<BackupStatus> {
  return api.get('/api/ext/backups/', backupStatusSchema)
}

export function startBackup(api: Api): Promise<BackupStatus> {
  return api.post('/api/ext/backups/', {}, backupStatusSchema)
}

export function saveBackupSettings(api: Api, settings: Partial<BackupSettings>): Promise<BackupStatus> {
  return api.patch('/api/ext/backups/settings/', settings, backupStatusSchema)
}
