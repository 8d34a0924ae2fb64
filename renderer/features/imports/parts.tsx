import { Alert, Box, Button, Group, Loader, Progress, Text } from '@mantine/core'
import { IconFileSpreadsheet, IconInfoCircle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { ImportProgress } from '../../../electron/domain/imports/progress.ts'
import { progressDetail } from '../../../electron/domain/imports/wording.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import type { FlowState } from './import-flow.ts'

export function FileHeading({
  name,
  detail,
  children,
}: {
  name: string
  detail?: ReactNode
  children?: ReactNode
}) {
  return (
    <Group gap="xs" wrap="nowrap">
      <IconFileSpreadsheet size={28} stroke={1.4} style={{ flex: 'none' }} />
      <Box flex={1} miw={0}>
        <Text size="sm" fw={600} truncate>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {detail}
        </Text>
      </Box>
      {children}
    </Group>
  )
}

interface ProgressLineProps {
  progress: ImportProgress
  cancelling?: boolean
  onCancel: () => void
}

export function ProgressLine({ progress, cancelling, onCancel }: ProgressLineProps) {
  const label = cancelling ? 'Cancelando' : progress.label
  return (
    <Group gap="sm" wrap="nowrap" flex={1} miw={0}>
      <Loader size={18} />
      <Box flex={1} miw={0}>
        <Group justify="space-between" gap="xs" wrap="nowrap" mb={4}>
          <Text role="status" size="sm" fw={500} truncate>
            {label}...
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {progressDetail(progress)}
          </Text>
        </Group>
        <Progress size="sm" aria-label={label} value={Math.round((progress.fraction ?? 0) * 100)} />
      </Box>
      <Button variant="default" disabled={cancelling} onClick={onCancel}>
        Cancelar
      </Button>
    </Group>
  )
}

export function FlowMessages({ state: { error, notice } }: { state: FlowState }) {
  return (
    <>
      <ErrorAlert error={error?.message} flex="none" />
      {notice && (
        <Alert color="yellow" p="xs" flex="none" icon={<IconInfoCircle size={18} />}>
          {notice}
        </Alert>
      )}
    </>
  )
}
