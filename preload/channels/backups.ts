import { z } from 'zod'
import type { BackupStatus, Copy } from '../../electron/domain/backups/schemas.ts'
import { type FileHandle, fileIdSchema, noArgs, publicAction, userAction } from '../channel.ts'

/** A listed backup, or a file that the person chose. */
const backupChoice = z.union([z.object({ name: z.string().max(200) }), z.object({ fileId: fileIdSchema })])

export type BackupChoice = z.infer<typeof backupChoice>

export const backupsChannels = {
  'backups.chooseFolder': userAction(noArgs).returns<BackupStatus | null>(),
  // Nobody can sign in to a damaged database, so these three decide for themselves who may call them.
  'backups.restorable': publicAction(noArgs).returns<Copy[]>(),
  'backups.chooseFile': publicAction(noArgs).returns<FileHandle | null>(),
  'backups.restore': publicAction(backupChoice).returns<null>(),
  'backups.dismissNotice': publicAction(noArgs).returns(),
}
