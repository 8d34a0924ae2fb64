import { Badge, Group } from '@mantine/core'
import { describeReminder, type Permit, remindersOf } from '../../../electron/domain/duties/permits.ts'
import { today } from '../../../electron/domain/parse/date.ts'

export function permitRecordsLink({ number }: Pick<Permit, 'number'>): string {
  return `/registros?${new URLSearchParams({ permit: number, filtro_responsavel: 'minhas' })}`
}

export function PermitBadges({ permit }: { permit: Permit }) {
  const day = today()
  const isExpired = permit.expiry_date !== null && permit.expiry_date < day
  const reminders = remindersOf(permit, day).filter(({ kind }) => kind !== 'expiry' || !isExpired)
  return (
    <Group component="span" display="inline-flex" gap={4}>
      <Badge component="span" color={isExpired ? 'gray' : undefined} miw="max-content">
        {isExpired ? 'Vencida' : 'Vigente'}
      </Badge>
      {reminders.map((reminder) => (
        <Badge key={reminder.kind} component="span" color="yellow" miw="max-content">
          {describeReminder(reminder)}
        </Badge>
      ))}
    </Group>
  )
}
