import { Checkbox, Table, Text } from '@mantine/core'
import { useState } from 'react'
import { lineKey, type ReportDraft } from '../../../electron/domain/result-reports/schemas.ts'
import { Pager } from '../../ui/pager.tsx'

const PAGE_SIZE = 100

type Line = ReportDraft['lines'][number]

interface Props {
  lines: Line[]
  isChosen(line: Line): boolean
  onChoose(lines: Line[], chosen: boolean): void
}

function Below({ children }: { children: string }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  )
}

export function ResultChoice({ lines, isChosen, onChoose }: Props) {
  const [page, setPage] = useState(1)
  const total = Math.ceil(lines.length / PAGE_SIZE)
  const first = (Math.min(page, total) - 1) * PAGE_SIZE
  const all = lines.every(isChosen)
  return (
    <>
      <Table aria-label="Resultados do laudo">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={36}>
              <Checkbox
                aria-label="Incluir todos"
                checked={all}
                indeterminate={!all && lines.some(isChosen)}
                onChange={() => onChoose(lines, !all)}
              />
            </Table.Th>
            {['Animal', 'Amostra', 'Exame', 'Resultado'].map((label) => (
              <Table.Th key={label}>{label}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {lines.slice(first, first + PAGE_SIZE).map((line) => (
            <Table.Tr key={lineKey(line)}>
              <Table.Td>
                <Checkbox
                  aria-label={`Incluir ${line.pathogen} de ${line.code}`}
                  checked={isChosen(line)}
                  onChange={({ currentTarget }) => onChoose([line], currentTarget.checked)}
                />
              </Table.Td>
              <Table.Td>
                {line.animal}
                <Text size="xs" c="dimmed" fs="italic">
                  {line.species}
                </Text>
              </Table.Td>
              <Table.Td>
                <Text size="xs" style={{ whiteSpace: 'nowrap' }}>
                  {line.code}
                </Text>
                <Below>{line.material}</Below>
              </Table.Td>
              <Table.Td>
                <i>{line.pathogen}</i>
                <Below>{line.method}</Below>
              </Table.Td>
              <Table.Td>
                <Text inherit fw={600} c={line.is_positive ? 'var(--mantine-color-error)' : undefined}>
                  {line.result}
                </Text>
                <Below>{line.evidence}</Below>
                {line.reported_in && <Below>{`Já consta do laudo ${line.reported_in}`}</Below>}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={total} page={page} onChange={setPage} />
    </>
  )
}
