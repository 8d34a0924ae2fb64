import { Anchor, Badge, Box, Group, Table, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { Link } from 'react-router-dom'
import { BUILT_IN_VOCABULARIES, termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { resultColor } from '../../../electron/domain/diagnoses/schemas.ts'
import type { ShownResult } from '../../../electron/domain/packages/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { type Shipment, SHIPMENT_KINDS, SHIPMENT_STATES } from '../../../electron/domain/shipments/schemas.ts'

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
      {shipment.results_wait && <Badge color="orange">Resultados a revisar</Badge>}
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

interface ShipmentRowProps {
  shipment: Pick<Shipment, 'code' | 'kind' | 'tube_count' | 'sent_date' | 'return_due_date'>
  to: string
  /** The other laboratory. */
  lab: string
  /** The tubes that have been returned, or received. */
  arrived: number
  /** Its badges. */
  children: ReactNode
}

export function shipmentHead(lab: string, arrived: string): string[] {
  return ['Remessa', lab, 'Tipo', 'Tubos', arrived, 'Envio', 'Devolução prevista', 'Situação']
}

export function ShipmentRow({ shipment, to, lab, arrived, children }: ShipmentRowProps) {
  return (
    <Table.Tr>
      <Table.Td>
        <Anchor component={Link} inherit to={to}>
          {shipment.code}
        </Anchor>
      </Table.Td>
      <Table.Td>{lab}</Table.Td>
      <Table.Td>{SHIPMENT_KINDS[shipment.kind]}</Table.Td>
      <Table.Td>{shipment.tube_count}</Table.Td>
      <Table.Td>{arrived}</Table.Td>
      <Table.Td>{formatDate(shipment.sent_date ?? '—')}</Table.Td>
      <Table.Td>{formatDate(shipment.return_due_date ?? '—')}</Table.Td>
      <Table.Td>{children}</Table.Td>
    </Table.Tr>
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
