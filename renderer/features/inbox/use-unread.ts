import { useAfterLaunch } from '../../ui/use-after-launch.ts'
import { useCall } from '../../ui/use-call.ts'

export const INBOX_POLL_MS = 20_000

export function useUnread(): number {
  return (
    useCall('inbox.unread', undefined, { enabled: useAfterLaunch(), refetchInterval: INBOX_POLL_MS }).data ??
    0
  )
}
