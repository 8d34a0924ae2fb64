import { z } from 'zod'
import {
  type Content,
  itemFieldsSchema,
  moveSchema,
  textNameSchema,
} from '../../electron/domain/content/schemas.ts'
import {
  type FoundLaboratories,
  type Laboratory,
  laboratoryFilterSchema,
  type LaboratoryOptions,
  laboratorySaveSchema,
  type ManagedLaboratory,
} from '../../electron/domain/laboratories/schemas.ts'
import type { PlatformTotals } from '../../electron/domain/statistics/general.ts'
import { type FileHandle, fileIdSchema, noArgs, publicAction, userAction } from '../channel.ts'

const id = z.number().int()
const byId = z.object({ id })
const kind = z.enum(['member', 'video', 'document', 'logo'])

export const publicChannels = {
  /** Zeros when the server fails. */
  'home.totals': publicAction(noArgs).returns<PlatformTotals>(),

  'laboratories.find': publicAction(laboratoryFilterSchema).returns<FoundLaboratories>(),
  'laboratories.get': publicAction(byId).returns<Laboratory>(),
  'laboratories.options': publicAction(noArgs).returns<LaboratoryOptions>(),
  /** A failure is only logged. */
  'laboratories.contact': publicAction(byId).returns(),
  'laboratories.managed': userAction(noArgs).returns<ManagedLaboratory[]>(),
  'laboratories.save': userAction(laboratorySaveSchema).returns<ManagedLaboratory>(),
  'laboratories.remove': userAction(byId).returns(),

  'tutorials.openManual': publicAction(noArgs).returns(),
  'tutorials.saveManual': publicAction(noArgs).returns<FileHandle | null>(),

  'content.get': publicAction(noArgs).returns<Content>(),
  /** A `data:` address. `version` only keys the cache. */
  'contentFiles.image': publicAction(z.object({ id, kind, version: id })).returns<string>(),
  'contentFiles.open': publicAction(byId).returns(),
  'contentFiles.save': publicAction(byId).returns<FileHandle | null>(),
  'contentFiles.choose': userAction(z.object({ kind })).returns<FileHandle | null>(),
  'content.saveText': userAction(
    z.object({ name: textNameSchema, text: z.string(), replaces: z.string() }),
  ).returns(),
  'content.saveItem': userAction(
    z.object({
      id: id.optional(),
      version: id.optional(),
      fields: itemFieldsSchema,
      fileId: fileIdSchema.nullish(),
    }),
  ).returns(),
  'content.moveItem': userAction(moveSchema.extend({ id })).returns(),
  'content.removeItem': userAction(byId).returns(),
}
