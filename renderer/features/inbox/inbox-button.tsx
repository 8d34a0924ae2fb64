import { ActionIcon, Button, Group, Indicator, Text, Tooltip } from '@mantine/core'
import { IconInbox } from '@tabler/icons-react'
import { useEffect, useEffectEvent, useRef } from 'react'
import { Link, useNavigate } from 'react-router-dom'
import { FINDINGS_PAGE } from '../../../electron/domain/duties/findings.ts'
import { notifyWarning } from '../../ui/notify.tsx'
import { useInvalidate } from '../../ui/use-call.ts'
import { describePending, usePendingFindings, useUnread } from './use-unread.ts'

const NEWS_MS = 12_000

/** Those that were waiting at the sign-in are no news. */
function useFindingNews(pending: number | undefined): void {
  const navigate = useNavigate()
  const known = useRef(pending)
  const invalidate = useInvalidate()
  const tell = useEffectEvent((count: number) => {
    void invalidate('inbox.')
    notifyWarning(
      <Group justify="space-between" gap="xs">
        <Text size="sm">Há {describePending(count)}.</Text>
        <Button size="compact-sm" variant="default" onClick={() => void navigate(FINDINGS_PAGE)}>
          Ver achados
        </Button>
      </Group>,
      NEWS_MS,
    )
  })
  useEffect(() => {
    if (pending !== undefined && pending > (known.current ?? pending)) tell(pending)
    known.current = pending
  }, [pending])
}

export function InboxButton() {
  const unread = useUnread()
  const counted = usePendingFindings()
  useFindingNews(counted)
  const pending = counted ?? 0
  const label = `Caixa de entrada${unread > 0 ? `: ${unread} ${unread === 1 ? 'não lida' : 'não lidas'}` : ''}`
  return (
    <Indicator
      label={unread > 99 ? '99+' : unread || '!'}
      color={pending > 0 ? 'red.9' : undefined}
      disabled={unread + pending === 0}
      size={17}
      offset={5}
      zIndex={1}
    >
      <Tooltip label={pending > 0 ? `${label} · ${describePending(pending)}` : label}>
        <ActionIcon
          component={Link}
          to="/mensagens"
          variant="subtle"
          color="gray"
          size="lg"
          display="flex"
          aria-label={label}
          aria-description={pending > 0 ? describePending(pending) : undefined}
        >
          <IconInbox size={20} stroke={1.7} />
        </ActionIcon>
      </Tooltip>
    </Indicator>
  )
}
