import { Badge, NativeSelect, Table, Text } from '@mantine/core'
import {
  type Finding,
  FINDING_LABELS,
  findingKey,
  type Settlement,
  SETTLEMENT_LABELS,
  settlementsFor,
} from '../../../electron/domain/storage/inventory.ts'
import { describeLocation } from '../../../electron/domain/tubes/whereabouts.ts'
import { DataTable } from '../../ui/data-table.tsx'

export const FINDING_COLOURS = { right: 'green', misplaced: 'orange', missing: 'red', unknown: 'violet' }

function explain({ kind, tube }: Finding): string {
  if (!tube) return 'Nenhum tubo, ou mais de um, tem este código.'
  const whose = tube.is_owner ? '' : ' É de outra pessoa.'
  return kind === 'missing' ? `Não foi lido.${whose}` : `Consta como: ${describeLocation(tube)}.${whose}`
}

interface Props {
  findings: Finding[]
  settlements: Record<string, Settlement>
  onSettle(choices: Record<string, Settlement>): void
}

export function FindingsTable({ findings, settlements, onSettle }: Props) {
  return (
    <DataTable verticalSpacing={4} head={['Posição', 'Achado', 'Tubo', { label: 'O que fazer', w: 260 }]}>
      {findings.map((finding) => {
        const key = findingKey(finding)
        const offered = settlementsFor(finding)
        return (
          <Table.Tr key={key}>
            <Table.Td fw={600}>{finding.position ?? 'Sem posição'}</Table.Td>
            <Table.Td>
              <Badge color={FINDING_COLOURS[finding.kind]}>{FINDING_LABELS[finding.kind]}</Badge>
            </Table.Td>
            <Table.Td style={{ overflowWrap: 'anywhere' }}>
              {finding.code}
              <Text size="xs" c="dimmed">
                {explain(finding)}
              </Text>
            </Table.Td>
            <Table.Td>
              <NativeSelect
                size="xs"
                aria-label={`O que fazer com ${finding.code}`}
                data={[
                  { value: '', label: 'Escolha…', disabled: true },
                  ...offered.map((value) => ({ value, label: SETTLEMENT_LABELS[value] })),
                ]}
                value={settlements[key] ?? ''}
                onChange={({ currentTarget }) => {
                  const chosen = offered.find((value) => value === currentTarget.value)
                  if (chosen) onSettle({ [key]: chosen })
                }}
              />
            </Table.Td>
          </Table.Tr>
        )
      })}
    </DataTable>
  )
}
