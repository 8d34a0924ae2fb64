import { z } from 'zod'
import { signedKindSchema } from '../../electron/domain/accounts/documents.ts'
import {
  accountChangesSchema,
  type Group,
  groupInputSchema,
  smtpSchema,
  transferSchema,
} from '../../electron/domain/admin/schemas.ts'
import { type FileHandle, noArgs, userAction } from '../channel.ts'

const id = z.int().positive()
const byId = z.object({ id })
const signedDocument = byId.extend({ kind: signedKindSchema })

export const adminChannels = {
  'signUps.openDocument': userAction(signedDocument).returns(),
  'signUps.saveDocument': userAction(signedDocument).returns<FileHandle | null>(),

  'users.change': userAction(accountChangesSchema.extend({ id })).returns(),
  'users.transferRecords': userAction(transferSchema.extend({ id })).returns<{ hosts: number }>(),

  'groups.save': userAction(groupInputSchema.extend({ id: id.optional() })).returns<Group>(),

  'smtp.save': userAction(smtpSchema).returns(),
  'smtp.turnOff': userAction(noArgs).returns(),
}
