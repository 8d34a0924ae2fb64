import { useCall } from '../../ui/use-call.ts'

export const INBOX_POLL_MS = 20_000

export function useUnread(): number {
  return useCall('inbox.unread', undefined, { refetchInterval: INBOX_POLL_MS }).data?.unread ?? 0
}
