import { Button, Group, Progress, Text } from '@mantine/core'
import type { TubeProgress } from '../../../preload/channels/tubes.ts'
import { counted, formatCount } from '../../ui/format.ts'

interface Props {
  progress: TubeProgress
  noun: string
  onCancel(): void
}

export function JobProgress({ progress: { done, total }, noun, onCancel }: Props) {
  return (
    <Group gap="xs" flex={1} wrap="nowrap">
      <Progress
        flex={1}
        miw={60}
        aria-label="Progresso"
        value={(100 * done) / total}
        animated={done === total}
      />
      <Text size="xs" style={{ whiteSpace: 'nowrap' }}>
        {done === total ? 'Montando o documento…' : `${formatCount(done)} de ${counted(total, noun)}`}
      </Text>
      <Button variant="subtle" color="red" size="compact-sm" onClick={onCancel}>
        Cancelar
      </Button>
    </Group>
  )
}
