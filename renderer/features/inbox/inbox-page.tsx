import { Badge, Box, Button, Flex, NavLink, Paper, Text } from '@mantine/core'
import { IconMailOpened } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { Link } from 'react-router-dom'
import { FINDINGS_PAGE } from '../../../electron/domain/duties/findings.ts'
import type { Message } from '../../../electron/domain/inbox/schemas.ts'
import { formatInstant } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { KINDS } from './kinds.ts'
import { MessageView } from './message-view.tsx'
import { describePending, INBOX_POLL_MS, usePendingFindings, useUnread } from './use-unread.ts'

function Status({ message }: { message: Message }) {
  if (message.open) return <Badge color="red">Em aberto</Badge>
  if (!message.read) return <Badge variant="filled">Nova</Badge>
  if (message.kind !== 'info-request') return null
  return message.answers.length > 0 ? (
    <Badge color="gray">Respondida</Badge>
  ) : (
    <Badge color="yellow">Sem resposta</Badge>
  )
}

function MessageLine({ message, active, onOpen }: { message: Message; active: boolean; onOpen: () => void }) {
  return (
    <NavLink
      component="button"
      active={active}
      aria-current={active || undefined}
      bdrs="sm"
      label={
        <Text span size="sm" fw={message.read ? 400 : 650} lineClamp={2}>
          {message.subject}
        </Text>
      }
      description={`${message.sender?.name ?? KINDS[message.kind].label} · ${formatInstant(message.created_at)}`}
      styles={{
        description: { opacity: 1, color: 'var(--mantine-color-dimmed)' },
        section: { flex: 'none' },
      }}
      rightSection={<Status message={message} />}
      onClick={onOpen}
    />
  )
}

export default function InboxPage() {
  const [page, setPage] = useState(1)
  const [opened, setOpened] = useState<Message | null>(null)
  const unread = useUnread()
  const pending = usePendingFindings() ?? 0
  const messages = useCall(
    'inbox.list',
    { page, page_size: 30 },
    { refetchInterval: INBOX_POLL_MS, placeholderData: keepPreviousData },
  )
  const marking = { invalidates: ['inbox.'], onError: (error: unknown) => notifyError(error) }
  const markRead = useAction('inbox.read', marking)
  const markAllRead = useAction('inbox.readAll', marking)
  // New mail can push the open message off this page; it stays open.
  const shown = messages.data?.results.find(({ id }) => id === opened?.id) ?? opened

  function open(message: Message) {
    setOpened(message)
    if (!message.read) markRead.mutate({ id: message.id })
  }

  return (
    <Page
      title="Caixa de entrada"
      width={1200}
      actions={
        <>
          {pending > 0 && (
            <Button color="red" variant="light" component={Link} to={FINDINGS_PAGE}>
              {describePending(pending)}
            </Button>
          )}
          <Button variant="default" disabled={unread === 0} onClick={() => markAllRead.mutate()}>
            Marcar todas como lidas
          </Button>
        </>
      }
    >
      <Loaded query={messages}>
        {({ results, count, total_pages }) =>
          count === 0 ? (
            <Paper withBorder>
              <EmptyState
                title="Nenhuma mensagem"
                description="Aqui chegam as solicitações de informações sobre os seus registros, as respostas às suas perguntas e os avisos do sistema."
              />
            </Paper>
          ) : (
            <Flex gap="md" align={{ sm: 'flex-start' }} direction={{ base: 'column', sm: 'row' }}>
              <Paper
                component="section"
                aria-label="Mensagens"
                withBorder
                p={6}
                w={{ sm: '38%' }}
                flex="none"
              >
                <Box mah="calc(100vh - 250px)" p={2} style={{ overflowY: 'auto' }}>
                  {results.map((message) => (
                    <MessageLine
                      key={message.id}
                      message={message}
                      active={message.id === shown?.id}
                      onOpen={() => open(message)}
                    />
                  ))}
                </Box>
                <Pager total={total_pages} page={page} onChange={setPage} />
              </Paper>
              <Paper withBorder flex={1} miw={0}>
                {shown ? (
                  <MessageView key={shown.id} message={shown} />
                ) : (
                  <EmptyState icon={IconMailOpened} title="Escolha uma mensagem para ler" />
                )}
              </Paper>
            </Flex>
          )
        }
      </Loaded>
    </Page>
  )
}
