import { Button, Group, Loader, Text } from '@mantine/core'
import { formatCount } from '../format.ts'
import type { useUploads } from './use-uploads.ts'

export function UploadProgress({
  uploads: { progress, cancel },
}: {
  uploads: ReturnType<typeof useUploads>
}) {
  if (!progress) return null
  return (
    <Group role="status" gap="xs" wrap="nowrap" miw={0}>
      <Loader size={16} />
      <Text size="sm" truncate>
        Enviando {formatCount(progress.done + 1)} de {formatCount(progress.total)}: {progress.name}
      </Text>
      <Button size="compact-sm" variant="default" flex="none" onClick={cancel}>
        Cancelar
      </Button>
    </Group>
  )
}
