import { Button, Divider, Paper, Stack, Text } from '@mantine/core'
import { Link } from 'react-router-dom'
import type { Message } from '../../../electron/domain/inbox/schemas.ts'
import { formatInstant } from '../../ui/format.ts'
import { PageHeader } from '../../ui/page.tsx'
import { AnswerForm } from './answer-form.tsx'
import { KINDS } from './kinds.ts'

function Body({ children }: { children: string }) {
  return (
    <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
      {children}
    </Text>
  )
}

export function MessageView({ message }: { message: Message }) {
  const { id, kind, subject, body, link, sender, created_at, answers } = message
  const origin = sender ? [`De ${sender.name}`, sender.email, sender.institution] : [KINDS[kind].label]
  return (
    <Stack component="article" aria-label={subject} gap="sm" p="md" style={{ overflowWrap: 'anywhere' }}>
      <PageHeader
        order={2}
        title={subject}
        description={[...origin, formatInstant(created_at)].filter(Boolean).join(' · ')}
        actions={
          link && (
            <Button component={Link} to={link} variant="default">
              {KINDS[kind].linkLabel}
            </Button>
          )
        }
      />
      <Divider />
      <Body>{body}</Body>
      {answers.map((answer) => (
        <Paper key={answer.id} withBorder p="sm" radius="sm" bg="var(--app-canvas)">
          <Text size="xs" c="dimmed">
            Resposta enviada em {formatInstant(answer.created_at)}
          </Text>
          <Body>{answer.body}</Body>
        </Paper>
      ))}
      {sender && <AnswerForm messageId={id} />}
    </Stack>
  )
}
