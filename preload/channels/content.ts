import { z } from 'zod'
import { type Content, itemFieldsSchema } from '../../electron/domain/content/schemas.ts'
import type { PlatformTotals } from '../../electron/domain/statistics/general.ts'
import { type FileHandle, fileIdSchema, noArgs, publicAction, userAction } from '../channel.ts'

const id = z.number().int()
const byId = z.object({ id })
const kind = z.enum(['member', 'video', 'document', 'logo'])

export const contentChannels = {
  /** Zeros when the server fails. */
  'statistics.totals': publicAction(noArgs).returns<PlatformTotals>(),

  'tutorials.openManual': publicAction(noArgs).returns(),
  'tutorials.saveManual': publicAction(noArgs).returns<FileHandle | null>(),

  'content.get': publicAction(noArgs).returns<Content>(),
  /** A `data:` address. `version` only keys the cache. */
  'contentFiles.image': publicAction(z.object({ id, kind, version: id })).returns<string>(),
  'contentFiles.open': publicAction(byId).returns(),
  'contentFiles.save': publicAction(byId).returns<FileHandle | null>(),
  'contentFiles.choose': userAction(z.object({ kind })).returns<FileHandle | null>(),
  'content.saveItem': userAction(
    z.object({
      id: id.optional(),
      version: id.optional(),
      fields: itemFieldsSchema,
      fileId: fileIdSchema.nullish(),
    }),
  ).returns(),
}
