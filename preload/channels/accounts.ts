import { z } from 'zod'
import {
  type DocumentProblem,
  signedKindSchema,
  templateKindSchema,
} from '../../electron/domain/accounts/documents.ts'
import {
  passwordChangeSchema,
  passwordResetSchema,
  personSchema,
} from '../../electron/domain/accounts/schemas.ts'
import { codeRecoverySchema, recoveryCodeSchema } from '../../electron/domain/accounts/recovery-code.ts'
import { confirmationShape } from '../../electron/domain/session/server-change.ts'
import { type FileHandle, fileIdSchema, publicAction, userAction } from '../channel.ts'
import type { Printed } from './tubes.ts'

const template = z.object({ kind: templateKindSchema })

export const accountsChannels = {
  'signUp.pickDocument': publicAction(z.object({ kind: signedKindSchema })).returns<
    FileHandle | DocumentProblem | null
  >(),
  'signUp.send': publicAction(
    personSchema.extend({ termoAdesao: fileIdSchema, termoCessao: fileIdSchema }),
  ).returns<{ mail: boolean }>(),

  'signUpTemplates.save': publicAction(template).returns<FileHandle | null>(),
  'signUpTemplates.open': publicAction(template).returns(),
  /** False when the person closed the file dialog. */
  'signUpTemplates.replace': userAction(template).returns<boolean>(),

  'password.change': userAction(passwordChangeSchema.extend(confirmationShape)).returns(),
  'password.reset': publicAction(passwordResetSchema.extend(confirmationShape)).returns(),

  'recoveryCode.create': userAction(z.object({ password: passwordChangeSchema.shape.old_password })).returns<{
    code: string
  }>(),
  'recoveryCode.print': userAction(
    recoveryCodeSchema.extend({ output: z.enum(['printer', 'pdf']) }),
  ).returns<Printed>(),
  /** Sets the new password, and signs in with it. */
  'recoveryCode.use': publicAction(codeRecoverySchema).returns(),
}
