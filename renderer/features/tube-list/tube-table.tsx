import { Anchor, Badge, Checkbox, Table, Text } from '@mantine/core'
import { Link } from 'react-router-dom'
import type { ListedTube } from '../../../electron/domain/tube-list/filter.ts'
import { describeRemaining } from '../../../electron/domain/tubes/amounts.ts'
import { describeLocation } from '../../../electron/domain/tubes/whereabouts.ts'
import { counted } from '../../ui/format.ts'
import { boxLink } from '../tubes/links.ts'

const HEADINGS = ['Tubo', 'ID no laboratório', 'Espécie', 'Material', 'Local', 'Resta', 'Descong.']
const ONE_LINE = { whiteSpace: 'nowrap' } as const

interface Props {
  tubes: ListedTube[]
  selected: ReadonlySet<number>
  onSelect(ids: number[], selected: boolean): void
  onOpen(tube: ListedTube): void
}

export function TubeTable({ tubes, selected, onSelect, onOpen }: Props) {
  const chosen = tubes.filter(({ id }) => selected.has(id)).length
  return (
    <Table highlightOnHover verticalSpacing={5} aria-label="Tubos">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={36}>
            <Checkbox
              size="xs"
              aria-label="Selecionar os tubos desta página"
              checked={chosen === tubes.length}
              indeterminate={chosen > 0 && chosen < tubes.length}
              onChange={() =>
                onSelect(
                  tubes.map(({ id }) => id),
                  chosen < tubes.length,
                )
              }
            />
          </Table.Th>
          {HEADINGS.map((heading) => (
            <Table.Th key={heading} style={ONE_LINE}>
              {heading}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {tubes.map((tube) => (
          <Table.Tr
            key={tube.id}
            bg={selected.has(tube.id) ? 'var(--mantine-primary-color-light)' : undefined}
          >
            <Table.Td>
              <Checkbox
                size="xs"
                aria-label={`Selecionar ${tube.code}`}
                checked={selected.has(tube.id)}
                onChange={(event) => onSelect([tube.id], event.currentTarget.checked)}
              />
            </Table.Td>
            <Table.Td style={ONE_LINE}>
              <Anchor component="button" size="xs" onClick={() => onOpen(tube)}>
                {tube.code}
              </Anchor>
            </Table.Td>
            <Table.Td>{[tube.host_code, tube.lab_code].filter(Boolean).join(' · ')}</Table.Td>
            <Table.Td fs="italic">{tube.scientific_name}</Table.Td>
            <Table.Td>{tube.material}</Table.Td>
            <Table.Td>
              {tube.freezer && tube.box ? (
                <Anchor component={Link} inherit to={boxLink(tube)}>
                  {describeLocation(tube)}
                </Anchor>
              ) : (
                describeLocation(tube)
              )}
            </Table.Td>
            <Table.Td style={ONE_LINE}>
              {describeRemaining(tube) || (
                <Text inherit c="dimmed">
                  Não se sabe
                </Text>
              )}
            </Table.Td>
            <Table.Td style={ONE_LINE}>
              {tube.thaw_count}
              {tube.failures > 0 && (
                <Badge ml={6} color="orange" size="sm" title="Estava em um freezer que falhou">
                  {counted(tube.failures, 'falha')}
                </Badge>
              )}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}
