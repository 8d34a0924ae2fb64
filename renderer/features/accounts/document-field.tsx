import { Anchor, Button, Group, Paper, Stack, Text } from '@mantine/core'
import { IconFileCheck, IconPaperclip } from '@tabler/icons-react'
import { useId } from 'react'
import { DOCUMENTS, type SignedKind } from '../../../electron/domain/accounts/documents.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import { formatFileSize } from '../../ui/format.ts'
import { useAction } from '../../ui/use-call.ts'
import { useTemplate } from './use-template.ts'

interface DocumentFieldProps {
  kind: SignedKind
  file: FileHandle | null
  disabled: boolean
  onChange: (file: FileHandle) => void
}

export function DocumentField({ kind, file, disabled, onChange }: DocumentFieldProps) {
  const titleId = useId()
  const template = useTemplate()
  const pick = useAction('signUp.pickDocument', {
    onSuccess: (picked) => picked && 'id' in picked && onChange(picked),
  })
  const problem = pick.data && 'code' in pick.data ? pick.data.shortMessage : pick.error?.message

  return (
    <Paper role="group" aria-labelledby={titleId} withBorder p="sm" radius="sm" miw={0}>
      <Stack gap={6}>
        <Group justify="space-between" gap="xs">
          <Text id={titleId} size="sm" fw={600}>
            {DOCUMENTS[kind].title}
          </Text>
          <Anchor component="button" type="button" size="sm" onClick={() => template.save({ kind })}>
            Baixar modelo
          </Anchor>
        </Group>
        <Button
          variant="default"
          leftSection={file ? <IconFileCheck size={16} /> : <IconPaperclip size={16} />}
          disabled={disabled}
          onClick={() => pick.mutate({ kind })}
        >
          {file ? 'Trocar arquivo' : 'Anexar documento assinado'}
        </Button>
        <Text size="xs" c="dimmed" truncate>
          {file ? `${file.name} · ${formatFileSize(file.size)}` : 'PDF, DOC ou DOCX, até 10MB'}
        </Text>
        {problem && (
          <Text role="alert" size="xs" c="var(--mantine-color-error)">
            {problem}
          </Text>
        )}
      </Stack>
    </Paper>
  )
}
