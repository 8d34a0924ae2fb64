import { z } from 'zod'
import { answerSchema, type messagePageSchema } from '../../electron/domain/inbox/schemas.ts'
import { noArgs, userAction } from '../channel.ts'

const id = z.int().positive()

export const inboxChannels = {
  'inbox.list': userAction(z.object({ page: z.int().positive() })).returns<
    z.infer<typeof messagePageSchema>
  >(),
  'inbox.unread': userAction(noArgs).returns<number>(),
  /** With no id, every message. */
  'inbox.markRead': userAction(z.object({ id: id.optional() })).returns(),
  'inbox.answer': userAction(answerSchema.extend({ id })).returns(),
}
