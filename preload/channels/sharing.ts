import { z } from 'zod'
import { passphraseSchema } from '../../electron/domain/backups/move.ts'
import { type FileHandle, noArgs, userAction } from '../channel.ts'

export const sharingChannels = {
  'sharing.set': userAction(z.object({ enabled: z.boolean() })).returns(),
  /** Null when no folder was chosen. */
  'sharing.pack': userAction(z.object({ passphrase: passphraseSchema })).returns<{
    folder: string
    backup: FileHandle
  } | null>(),
  'sharing.cancelMove': userAction(noArgs).returns(),
}
