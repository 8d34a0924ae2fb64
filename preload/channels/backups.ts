import { z } from 'zod'
import type { BackupStatus, Copy } from '../../electron/domain/backups/schemas.ts'
import { type FileHandle, fileIdSchema, noArgs, publicAction, userAction } from '../channel.ts'

const passphrase = z.string().max(1000)

/** A listed backup, or a file that the person chose. With the passphrase, the keys beside it are restored too. */
const backupChoice = z.union([
  z.object({ name: z.string().max(200) }),
  z.object({ fileId: fileIdSchema, passphrase: passphrase.optional() }),
])

export type BackupChoice = z.infer<typeof backupChoice>

export const backupsChannels = {
  'backups.chooseFolder': userAction(noArgs).returns<BackupStatus | null>(),
  // Nobody can sign in to a damaged or empty database, so these four decide for themselves who may call them.
  'backups.restorable': publicAction(noArgs).returns<Copy[]>(),
  'backups.chooseFile': publicAction(noArgs).returns<(FileHandle & { hasKeys: boolean }) | null>(),
  'backups.checkPassphrase': publicAction(z.object({ fileId: fileIdSchema, passphrase })).returns(),
  'backups.restore': publicAction(backupChoice).returns<null>(),
  'backups.dismissNotice': publicAction(noArgs).returns(),
}
