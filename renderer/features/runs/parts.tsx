import { Anchor, Badge, Stack, Text } from '@mantine/core'
import { Link } from 'react-router-dom'
import { poolLink } from '../../../electron/domain/pools/schemas.ts'
import { type Call, CALL_LABELS } from '../../../electron/domain/runs/calls.ts'
import { type Run, RUN_STATES, type Subject } from '../../../electron/domain/runs/schemas.ts'

/** The cached reads that a change to a run outdates. */
export const RUN_READS = ['runs.', 'attachments.', 'changes.']

export const NEW_ASSAY = '/ensaios/novo'

export type Shown = Call | 'blocked'

/** No call is told from another by its colour alone. */
export const CALLS: Record<Shown, { label: string; symbol: string; color: string }> = {
  positivo: { label: CALL_LABELS.positivo, symbol: '+', color: 'red' },
  negativo: { label: CALL_LABELS.negativo, symbol: '−', color: 'green' },
  inconclusivo: { label: CALL_LABELS.inconclusivo, symbol: '?', color: 'yellow' },
  passed: { label: CALL_LABELS.passed, symbol: '✓', color: 'blue' },
  failed: { label: CALL_LABELS.failed, symbol: '✕', color: 'grape' },
  blocked: { label: 'Bloqueado', symbol: '#', color: 'gray' },
  omitted: { label: CALL_LABELS.omitted, symbol: '/', color: 'gray' },
}

export function CallBadge({ call, children }: { call: Shown; children?: string }) {
  const { label, symbol, color } = CALLS[call]
  return (
    <Badge color={color} miw="max-content">
      <span aria-hidden>{symbol} </span>
      {children ?? label}
    </Badge>
  )
}

export function StateBadge({ state }: { state: Run['state'] }) {
  return (
    <Badge miw="max-content" color={{ planned: 'blue', read: 'orange', released: 'green' }[state]}>
      {RUN_STATES[state]}
    </Badge>
  )
}

export function SubjectLink({
  subject,
}: {
  subject: Pick<Subject, 'code' | 'record_id'> & Partial<Pick<Subject, 'kind' | 'problem'>>
}) {
  const { code, record_id, kind, problem } = subject
  const to = record_id ? `/registros?registro=${record_id}` : kind === 'pool' && !problem && poolLink(code)
  if (!to) return code
  return (
    <Anchor component={Link} inherit to={to}>
      {code}
    </Anchor>
  )
}

export function SubjectCard({ subject }: { subject: Subject }) {
  return (
    <Stack gap={0} style={{ overflowWrap: 'anywhere' }}>
      <Text size="xs" fw={600}>
        <SubjectLink subject={subject} />
      </Text>
      <Text size="xs">
        {[subject.label, subject.origin, subject.description].filter(Boolean).join(' · ')}
      </Text>
      <Text size="xs" c="dimmed">
        {subject.place}
      </Text>
      {subject.problem && (
        <Text size="xs" c="red">
          Não pode ser testado: {subject.problem}.
        </Text>
      )}
    </Stack>
  )
}
