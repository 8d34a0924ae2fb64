import { z } from 'zod'
import { setupQuery } from '../../electron/domain/runs/endpoints.ts'
import { type Loaded, loadSchema, uuidSchema } from '../../electron/domain/runs/schemas.ts'
import { type FileHandle, fileIdSchema, noArgs, userAction } from '../channel.ts'
import { output, type Printed } from './tubes.ts'

const source = z.union([z.object({ fileId: fileIdSchema }), z.object({ text: z.string() })])

export const runsChannels = {
  'runFiles.choose': userAction(noArgs).returns<FileHandle | null>(),
  'runFiles.load': userAction(loadSchema.extend({ source })).returns<Loaded>(),
  'runFiles.printMap': userAction(z.object({ uuid: uuidSchema, output })).returns<Printed>(),
  'runFiles.saveSetup': userAction(
    setupQuery.extend({ uuid: uuidSchema, name: z.string() }),
  ).returns<FileHandle | null>(),
}
