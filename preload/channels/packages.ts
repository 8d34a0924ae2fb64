import { z } from 'zod'
import { type Opened, packageChoiceSchema } from '../../electron/domain/packages/schemas.ts'
import { uuidSchema } from '../../electron/domain/shipments/schemas.ts'
import { type FileHandle, noArgs, userAction } from '../channel.ts'

const one = z.object({ uuid: uuidSchema })

/** A cancelled dialog gives null. */
export const packagesChannels = {
  'packageFiles.save': userAction(
    one.extend({
      ...packageChoiceSchema.shape,
      file: z.enum(['package', 'workbook', 'reply']),
      code: z.string(),
    }),
  ).returns<FileHandle | null>(),
  'packageFiles.open': userAction(noArgs).returns<Opened | null>(),
  'packageFiles.openReply': userAction(one).returns<Opened | null>(),
}
