import { Badge, Button } from '@mantine/core'
import {
  type Finding,
  FINDING_ACTIONS,
  FINDING_STATES,
  type FindingAction,
  OUTCOMES,
  PENDING_STATES,
} from '../../../electron/domain/duties/findings.ts'
import type { Settling } from './settle-dialog.tsx'

export function FindingBadge({ finding: { state } }: { finding: Finding }) {
  const color = PENDING_STATES.includes(state) ? 'red' : state === 'notified' ? undefined : 'gray'
  return (
    <Badge component="span" color={color} miw="max-content">
      {FINDING_STATES[state]}
    </Badge>
  )
}

interface ButtonsProps {
  finding: Finding
  size?: 'xs'
  onChoose(settling: Settling): void
}

/** What can be done with a finding in its state. */
export function FindingButtons({
  finding: { uuid, state, pathogen, subject },
  size,
  onChoose,
}: ButtonsProps) {
  const about = `${pathogen}, em ${subject}`
  return (Object.keys(FINDING_ACTIONS) as FindingAction[])
    .filter((action) => OUTCOMES[action][state])
    .map((action) => (
      <Button
        key={action}
        size={size}
        variant={!size && PENDING_STATES.includes(state) && action !== 'dismiss' ? 'filled' : 'default'}
        onClick={() => onChoose({ action, of: { uuids: [uuid] }, about })}
      >
        {FINDING_ACTIONS[action]}
      </Button>
    ))
}
