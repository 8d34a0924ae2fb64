import { messagePageSchema, unreadSchema } from '../domain/inbox/schemas.ts'
import type { Api } from './api.ts'

const INBOX = '/api/ext/inbox/'

export function listMessages(api: Api, page: number) {
  return api.get(INBOX, messagePageSchema, { query: { page, page_size: 30 } })
}

export async function countUnread(api: Api): Promise<number> {
  return (await api.get(`${INBOX}unread/`, unreadSchema)).unread
}

/** With no id, every message. */
export async function markRead(api: Api, id?: number): Promise<void> {
  await api.send('POST', id === undefined ? `${INBOX}read/` : `${INBOX}${id}/read/`)
}

export async function answerRequest(api: Api, id: number, body: string): Promise<void> {
  await api.send('POST', `${INBOX}${id}/answer/`, { body })
}
