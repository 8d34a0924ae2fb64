import { z } from 'zod'
import { signedKindSchema } from '../../electron/domain/accounts/documents.ts'
import {
  type Account,
  accountChangesSchema,
  approvalSchema,
  type Credentials,
  type Group,
  groupInputSchema,
  type MailOutcome,
  newAccountSchema,
  refusalSchema,
  type signUpPageSchema,
  signUpQueueSchema,
  smtpSchema,
  type SmtpView,
  transferSchema,
} from '../../electron/domain/admin/schemas.ts'
import { type FileHandle, noArgs, userAction } from '../channel.ts'

const id = z.int().positive()
const byId = z.object({ id })
const signedDocument = byId.extend({ kind: signedKindSchema })

export const adminChannels = {
  'signUps.list': userAction(z.object({ queue: signUpQueueSchema, page: z.int().positive() })).returns<
    z.infer<typeof signUpPageSchema>
  >(),
  'signUps.openDocument': userAction(signedDocument).returns(),
  'signUps.saveDocument': userAction(signedDocument).returns<FileHandle | null>(),
  'signUps.approve': userAction(approvalSchema.extend({ id })).returns<Credentials>(),
  'signUps.refuse': userAction(refusalSchema.extend({ id })).returns<MailOutcome>(),

  'users.list': userAction(noArgs).returns<Account[]>(),
  'users.create': userAction(newAccountSchema).returns<Credentials>(),
  'users.change': userAction(accountChangesSchema.extend({ id })).returns(),
  'users.temporaryPassword': userAction(byId).returns<Credentials>(),
  'users.dismissPasswordRequest': userAction(byId).returns(),
  'users.transferRecords': userAction(transferSchema.extend({ id })).returns<{ hosts: number }>(),

  'groups.list': userAction(noArgs).returns<Group[]>(),
  'groups.save': userAction(groupInputSchema.extend({ id: id.optional() })).returns<Group>(),
  'groups.dissolve': userAction(byId).returns(),

  'smtp.get': userAction(noArgs).returns<SmtpView>(),
  'smtp.save': userAction(smtpSchema).returns(),
  'smtp.turnOff': userAction(noArgs).returns(),
  'smtp.test': userAction(smtpSchema).returns<{ sent_to: string }>(),
}
