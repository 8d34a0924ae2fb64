import { z } from 'zod'
import { type Unsent, unsentSchema } from '../../electron/domain/field/unsent.ts'
import {
  enrolmentSchema,
  type ExchangeSummary,
  type SyncOutcome,
} from '../../electron/domain/sync/schemas.ts'
import { type FileHandle, noArgs, publicAction, userAction } from '../channel.ts'

const takingSchema = z.object({
  projects: enrolmentSchema.shape.projects,
  password: z.string().min(1, 'Digite sua senha').max(1000),
  confirmedServer: z.string().max(2000).optional(),
})

export const fieldChannels = {
  /** Makes the copy, turns the app to it and signs the person in there. */
  'field.take': userAction(takingSchema).returns(),
  'field.sync': userAction(noArgs).returns<SyncOutcome>(),
  /** After trying a sync. `reached` says that the lab answered. */
  'field.checkReturn': userAction(noArgs).returns<{ unsent: Unsent | null; reached: boolean }>(),
  /** Goes back to the lab, and keeps the copy. */
  'field.leave': publicAction(noArgs).returns(),
  /** Goes back to the lab without the copy. Refused if it holds more than the person was told of. */
  'field.discard': userAction(unsentSchema).returns(),
  /** The same for a damaged copy, where nobody can sign in. Its folder is kept. */
  'field.giveUp': publicAction(noArgs).returns(),
  'field.reopen': publicAction(noArgs).returns(),

  'field.saveForLab': userAction(noArgs).returns<FileHandle | null>(),
  'field.openAnswer': userAction(noArgs).returns<SyncOutcome | null>(),
  /** At the lab. `answer` is null if the person saved none. */
  'field.answerFile': userAction(noArgs).returns<(ExchangeSummary & { answer: FileHandle | null }) | null>(),
}
