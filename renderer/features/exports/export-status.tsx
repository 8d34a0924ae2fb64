import { Alert, Button, Group, Progress, Stack, Text } from '@mantine/core'
import { IconCircleCheck } from '@tabler/icons-react'
import type { ExportProgress } from '../../../electron/domain/exports/schemas.ts'
import type { SavedExport } from '../../../preload/channels/exports.ts'
import { ShowInFolderButton } from '../../ui/notify.tsx'

const STAGES: Record<ExportProgress['stage'], string> = {
  queued: 'Aguardando outras exportações...',
  writing: 'Gerando o arquivo...',
  saving: 'Salvando no disco...',
}

export function ProgressBar({
  progress: { stage, fraction },
  onCancel,
}: {
  progress: ExportProgress
  onCancel?: () => void
}) {
  const percent = fraction === null ? null : Math.round(fraction * 100)
  return (
    <Group gap="sm" wrap="nowrap" align="flex-end" flex={1}>
      <Stack gap={4} flex={1}>
        <Text size="sm" role="status">
          {STAGES[stage]} {percent !== null && stage !== 'queued' && `${percent}%`}
        </Text>
        <Progress aria-label="Progresso da exportação" value={percent ?? 100} animated={percent === null} />
      </Stack>
      {onCancel && (
        <Button variant="default" autoFocus onClick={onCancel}>
          Cancelar exportação
        </Button>
      )}
    </Group>
  )
}

export function SavedAlert({ saved: { files, notes } }: { saved: SavedExport }) {
  return (
    <Alert color="forest" p="sm" role="status" icon={<IconCircleCheck size={18} />}>
      <Group justify="space-between" gap="xs" wrap="nowrap" align="flex-start">
        <Text size="sm" fw={600} style={{ overflowWrap: 'anywhere' }}>
          {files.length > 1 ? 'Arquivos salvos' : 'Arquivo salvo'}: {files.map(({ name }) => name).join(', ')}
        </Text>
        <div>{files[0] && <ShowInFolderButton file={files[0]} />}</div>
      </Group>
      {notes.map((note) => (
        <Text key={note} size="sm" mt={4}>
          {note}
        </Text>
      ))}
    </Alert>
  )
}
