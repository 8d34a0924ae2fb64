import { ActionIcon, Indicator, Tooltip } from '@mantine/core'
import { IconInbox } from '@tabler/icons-react'
import { Link } from 'react-router-dom'
import { describePending, usePendingFindings, useUnread } from './use-unread.ts'

export function InboxButton() {
  const unread = useUnread()
  const pending = usePendingFindings()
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
