import { inboxChannels } from '../../../preload/channels/inbox.ts'
import { answerRequest, countUnread, listMessages, markRead } from '../../client/inbox.ts'
import type { Handlers } from './handler.ts'

export const channels = inboxChannels

export const handlers: Handlers<typeof channels> = {
  'inbox.list': ({ page }, { api }) => listMessages(api, page),
  'inbox.unread': (_args, { api }) => countUnread(api),
  'inbox.markRead': ({ id }, { api }) => markRead(api, id),
  'inbox.answer': ({ id, body }, { api }) => answerRequest(api, id, body),
}
