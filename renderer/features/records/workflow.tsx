import { Badge, Group, Progress, Stack, Text, ThemeIcon } from '@mantine/core'
import {
  IconCheck,
  IconCircleMinus,
  IconCirclePlusFilled,
  IconClock,
  IconHelpTriangle,
  IconMinus,
} from '@tabler/icons-react'
import { BUILT_IN_VOCABULARIES, termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { resultColor } from '../../../electron/domain/diagnoses/schemas.ts'
import {
  progressColor,
  STATUSES,
  statusOf,
  stepsOf,
  type StepState,
  timelineOf,
  type WorkflowCounts,
} from '../../../electron/domain/records/status.ts'

const UNCUT = { root: { flexShrink: 0 }, label: { overflow: 'visible' } }

export function StatusBadge({ record }: { record: WorkflowCounts }) {
  const { label, color, nextAction } = STATUSES[statusOf(record)]
  return (
    <Badge color={color} title={nextAction} styles={UNCUT}>
      {label}
    </Badge>
  )
}

/** Each has its own shape, for those who cannot tell the colours apart. */
const RESULT_SYMBOLS = {
  positivo: IconCirclePlusFilled,
  negativo: IconCircleMinus,
  inconclusivo: IconHelpTriangle,
}

export function ResultBadge({ result }: { result: string | null }) {
  const Icon = Object.entries(RESULT_SYMBOLS).find(([name]) => name === result)?.[1]
  return (
    <Badge
      color={resultColor(result)}
      styles={UNCUT}
      px={7}
      leftSection={Icon && <Icon size={14} aria-hidden />}
    >
      {result ? termLabel(BUILT_IN_VOCABULARIES.result, result) : 'Sem resultado'}
    </Badge>
  )
}

const MARKS = {
  complete: { icon: IconCheck, color: 'green', words: 'concluída' },
  waiting: { icon: IconClock, color: 'yellow', words: 'aguardando' },
  unavailable: { icon: IconMinus, color: 'gray', words: 'indisponível' },
}

function Step({ label, state }: { label: string; state: StepState }) {
  const { icon: Icon, color, words } = MARKS[state]
  return (
    <Stack role="img" aria-label={`${label}: ${words}`} align="center" gap={2}>
      <ThemeIcon size={20} radius="xl" variant="light" color={color}>
        <Icon size={13} />
      </ThemeIcon>
      <Text fz={11} c="dimmed">
        {label}
      </Text>
    </Stack>
  )
}

export function Steps({ record }: { record: WorkflowCounts }) {
  return (
    <Group justify="space-between" gap={4} wrap="nowrap">
      {stepsOf(record).map((step) => (
        <Step key={step.label} {...step} />
      ))}
    </Group>
  )
}

/** The three stages, the progress and what to do next. */
export function Timeline({ record }: { record: WorkflowCounts }) {
  const { progress, nextAction } = STATUSES[statusOf(record)]
  return (
    <Group gap="lg">
      {timelineOf(record).map(({ label, done }) => (
        <Step key={label} label={label} state={done ? 'complete' : 'waiting'} />
      ))}
      <Stack gap={4} w={260}>
        <Progress
          aria-label="Progresso do registro"
          size="sm"
          value={progress}
          color={progressColor(progress)}
        />
        <Text size="xs" c="dimmed">
          {progress}% · {nextAction}
        </Text>
      </Stack>
    </Group>
  )
}
