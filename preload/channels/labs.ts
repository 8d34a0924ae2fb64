import { z } from 'zod'
import type { AnnouncedLab } from '../../electron/domain/session/paired-lab.ts'
import { type FileHandle, noArgs, publicAction, userAction } from '../channel.ts'

const pairing = z.object({ address: z.string().max(2000), code: z.string().max(200) })
const localAccount = z.object({
  email: z.string().trim().min(1, 'Digite seu email').max(320),
  password: z.string().min(1, 'Digite sua senha').max(1000),
  everyone: z.boolean(),
})

export const labsChannels = {
  /** Asks the network once. */
  'labs.find': publicAction(noArgs).returns<AnnouncedLab[]>(),
  /** `sameKey` is the present lab at another address, which ends no sign-in. */
  'labs.pair': publicAction(pairing).returns<{ sameKey: boolean }>(),
  /** The records of this computer's own database, as workbooks to import. They go when the person leaves. */
  'localRecords.export': userAction(localAccount).returns<FileHandle[]>(),
}
