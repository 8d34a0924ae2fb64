import { z } from 'zod'
import {
  type DocumentProblem,
  type ReplacedTemplate,
  signedKindSchema,
  templateKindSchema,
} from '../../electron/domain/accounts/documents.ts'
import {
  passwordChangeSchema,
  passwordResetSchema,
  personSchema,
  type ResetDelivery,
  resetRequestSchema,
} from '../../electron/domain/accounts/schemas.ts'
import { type FileHandle, fileIdSchema, noArgs, publicAction, userAction } from '../channel.ts'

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
  'signUpTemplates.replaced': publicAction(noArgs).returns<ReplacedTemplate[]>(),
  /** False when the person closed the file dialog. */
  'signUpTemplates.replace': userAction(template).returns<boolean>(),
  'signUpTemplates.restore': userAction(template).returns(),

  'password.change': userAction(passwordChangeSchema).returns(),
  'password.forgot': publicAction(resetRequestSchema).returns<ResetDelivery>(),
  'password.reset': publicAction(passwordResetSchema).returns(),
}
