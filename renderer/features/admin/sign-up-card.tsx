import { ActionIcon, Badge, Box, Button, Group, Paper, Stack, Text, Tooltip } from '@mantine/core'
import { IconDownload, IconFileText } from '@tabler/icons-react'
import { DOCUMENTS, SIGNED_KINDS, type SignedKind } from '../../../electron/domain/accounts/documents.ts'
import type { SignUp } from '../../../electron/domain/admin/schemas.ts'
import { formatFileSize, formatInstant } from '../../ui/format.ts'
import { notifyError, notifySaved } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

function SignedDocument({ signUp, kind }: { signUp: SignUp; kind: SignedKind }) {
  const onError = (error: unknown) => notifyError(error)
  const open = useAction('signUps.openDocument', { onError })
  const save = useAction('signUps.saveDocument', { onError, onSuccess: (file) => file && notifySaved(file) })
  const { title } = DOCUMENTS[kind]
  const document = { id: signUp.id, kind }
  return (
    <Group gap={4} wrap="nowrap">
      <Tooltip position="bottom" label={`${signUp[kind].name} · ${formatFileSize(signUp[kind].size)}`}>
        <Button
          size="compact-sm"
          variant="default"
          leftSection={<IconFileText size={16} />}
          loading={open.isPending}
          onClick={() => open.mutate(document)}
        >
          Abrir o {title}
        </Button>
      </Tooltip>
      <Tooltip position="bottom" label="Salvar">
        <ActionIcon
          variant="default"
          size={26}
          aria-label={`Salvar o ${title}`}
          onClick={() => save.mutate(document)}
        >
          <IconDownload size={16} />
        </ActionIcon>
      </Tooltip>
    </Group>
  )
}

interface SignUpCardProps {
  signUp: SignUp
  onApprove: () => void
  onRefuse: () => void
}

export function SignUpCard({ signUp, onApprove, onRefuse }: SignUpCardProps) {
  const { name, email, institution, status, reason, created_at, decided_at, decided_by } = signUp
  return (
    <Paper
      component="article"
      aria-label={name}
      withBorder
      p="sm"
      radius="sm"
      style={{ overflowWrap: 'anywhere' }}
    >
      <Stack gap={6}>
        <Group justify="space-between" align="flex-start" gap="xs">
          <Box flex="1 1 280px">
            <Text fw={600}>{name}</Text>
            <Text size="sm" c="dimmed">
              {[email, institution, `enviada em ${formatInstant(created_at)}`].filter(Boolean).join(' · ')}
            </Text>
          </Box>
          {status === 'approved' && <Badge>Aprovada</Badge>}
          {status === 'refused' && <Badge color="red">Recusada</Badge>}
          {status === 'pending' && (
            <Group gap="xs">
              <Button variant="default" onClick={onRefuse}>
                Recusar
              </Button>
              <Button onClick={onApprove}>Aprovar</Button>
            </Group>
          )}
        </Group>
        {decided_at && (
          <Text size="sm">
            Decisão de {decided_by}, em {formatInstant(decided_at)}.{reason && ` Motivo: ${reason}`}
          </Text>
        )}
        <Group gap="md">
          {SIGNED_KINDS.map((kind) => (
            <SignedDocument key={kind} signUp={signUp} kind={kind} />
          ))}
        </Group>
      </Stack>
    </Paper>
  )
}
