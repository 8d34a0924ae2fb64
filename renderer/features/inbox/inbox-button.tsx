import { ActionIcon, Indicator, Tooltip } from '@mantine/core'
import { IconInbox } from '@tabler/icons-react'
import { Link } from 'react-router-dom'
import { useUnread } from './use-unread.ts'

export function InboxButton() {
  const unread = useUnread()
  const label = `Caixa de entrada${unread > 0 ? `: ${unread} ${unread === 1 ? 'não lida' : 'não lidas'}` : ''}`
  return (
    <Indicator label={unread > 99 ? '99+' : unread} disabled={unread === 0} size={17} offset={5} zIndex={1}>
      <Tooltip label={label}>
        <ActionIcon
          component={Link}
          to="/mensagens"
          variant="subtle"
          color="gray"
          size="lg"
          display="flex"
          aria-label={label}
        >
          <IconInbox size={20} stroke={1.7} />
        </ActionIcon>
      </Tooltip>
    </Indicator>
  )
}
