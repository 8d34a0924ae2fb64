import { Anchor, Badge, Box, Group, Table, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { Link } from 'react-router-dom'
import { BUILT_IN_VOCABULARIES, termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { resultColor } from '../../../electron/domain/diagnoses/schemas.ts'
import type { ShownResult } from '../../../electron/domain/packages/schemas.ts'
import { type Shipment, SHIPMENT_STATES } from '../../../electron/domain/shipments/schemas.ts'

const COLOURS = {
  prepared: 'gray',
  checked: 'blue',
  sent: 'forest',
  partly_returned: 'forest',
  closed: 'gray',
}

export function StateBadges({ shipment }: { shipment: Shipment }) {
  return (
    <Group gap={4}>
      <Badge color={COLOURS[shipment.state]}>{SHIPMENT_STATES[shipment.state]}</Badge>
      {shipment.overdue && <Badge color="red">Atrasada</Badge>}
      {shipment.needs_review && <Badge color="orange">A revisar</Badge>}
    </Group>
  )
}

interface TubeNameProps {
  tube: { code: string; scientific_name?: string | null; material?: string }
  /** Where its code leads. */
  to?: string
}

export function TubeName({ tube, to }: TubeNameProps) {
  return (
    <>
      <Text inherit style={{ whiteSpace: 'nowrap' }}>
        {to ? (
          <Anchor component={Link} inherit to={to}>
            {tube.code}
          </Anchor>
        ) : (
          tube.code
        )}
      </Text>
      <Text size="xs" c="dimmed">
        <em>{tube.scientific_name}</em>
        {tube.scientific_name && tube.material && ' · '}
        {tube.material}
      </Text>
    </>
  )
}

export const RESULT_HEAD = ['Tubo', 'Patógeno', 'Resultado', 'Teste']

export function ResultCells({ result, children }: { result: ShownResult; children?: ReactNode }) {
  return (
    <>
      <Table.Td style={{ whiteSpace: 'nowrap' }}>{result.code}</Table.Td>
      <Table.Td fs="italic">{result.pathogen}</Table.Td>
      <Table.Td miw={120}>
        <Badge color={resultColor(result.result)}>
          {termLabel(BUILT_IN_VOCABULARIES.result, result.result)}
        </Badge>
      </Table.Td>
      <Table.Td>
        {result.details || '—'}
        {children}
      </Table.Td>
    </>
  )
}

/** A long table scrolls by itself, so that the scan field and the buttons stay in view. */
export function Scrolling({
  label,
  reserved,
  children,
}: {
  label: string
  reserved: number
  children: ReactNode
}) {
  return (
    <Box
      role="region"
      aria-label={label}
      tabIndex={0}
      mah={`max(200px, 100vh - ${reserved}px)`}
      style={{ overflowY: 'auto' }}
    >
      {children}
    </Box>
  )
}
