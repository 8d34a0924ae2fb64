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
import { type FileHandle, fileIdSchema, publicAction, userAction } from '../channel.ts'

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

  'password.change': userAction(passwordChangeSchema).returns(),
  'password.reset': publicAction(passwordResetSchema).returns(),
}
