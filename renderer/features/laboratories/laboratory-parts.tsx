import { Badge, Group, Text } from '@mantine/core'
import { IconMail, IconMapPin, IconPhone } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { Laboratory } from '../../../electron/domain/laboratories/schemas.ts'
import type { Icon } from '../../ui/feature.ts'

export function placeOf({
  municipality,
  state_province,
}: Pick<Laboratory, 'municipality' | 'state_province'>): string {
  return [municipality, state_province].filter(Boolean).join(', ')
}

function Detail({ icon: Icon, children }: { icon: Icon; children: ReactNode }) {
  if (!children) return null
  return (
    <Group gap={5} wrap="nowrap" c="dimmed">
      <Icon size={15} stroke={1.7} />
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        {children}
      </Text>
    </Group>
  )
}

export function ContactLine({ laboratory }: { laboratory: Laboratory }) {
  return (
    <Group gap="0 16px">
      <Detail icon={IconMail}>{laboratory.contato1}</Detail>
      <Detail icon={IconPhone}>{laboratory.contato2}</Detail>
      <Detail icon={IconMapPin}>{placeOf(laboratory)}</Detail>
    </Group>
  )
}

const OFFERS = [
  { field: 'hospedeiro_display', label: 'Hospedeiro', color: 'forest' },
  { field: 'amostra_display', label: 'Amostra', color: 'blue' },
  { field: 'patogeno_display', label: 'Patógeno', color: 'orange' },
] as const

export function OfferTags({ laboratory }: { laboratory: Laboratory }) {
  return (
    <Group gap="4px 14px">
      {OFFERS.filter(({ field }) => laboratory[field]).map(({ field, label, color }) => (
        <Group key={field} gap={4}>
          <Text size="xs" c="dimmed">
            {label}:
          </Text>
          {[...new Set(laboratory[field].split(', '))].map((name) => (
            <Badge key={name} color={color}>
              {name}
            </Badge>
          ))}
        </Group>
      ))}
    </Group>
  )
}
