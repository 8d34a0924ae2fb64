import { useCapability } from '../../ui/app-state.ts'
import { counted } from '../../ui/format.ts'
import { useCall } from '../../ui/use-call.ts'

export const INBOX_POLL_MS = 20_000

export function useUnread(): number {
  return useCall('inbox.unread', undefined, { refetchInterval: INBOX_POLL_MS }).data?.unread ?? 0
}

/** Notifiable findings that wait for a person, whether or not their message was read. Undefined until it is known. */
export function usePendingFindings(): number | undefined {
  const enabled = useCapability('duties')
  return useCall('findings.pending', undefined, { refetchInterval: INBOX_POLL_MS, enabled }).data?.count
}

export function describePending(count: number): string {
  return counted(count, 'achado notificável em aberto', 'achados notificáveis em aberto')
}
