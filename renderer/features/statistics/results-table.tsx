import { Anchor, Box, Table, Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { Link } from 'react-router-dom'
import {
  formatCounts,
  formatEstimate,
  marksOf,
  REASONS,
} from '../../../electron/domain/statistics/captions.ts'
import type { Cell } from '../../../electron/domain/statistics/cell.ts'
import { DIMENSION_LABELS, nameOf, wordsOf } from '../../../electron/domain/statistics/names.ts'
import {
  type Dimension,
  type PrevalenceRow,
  recordsOf,
} from '../../../electron/domain/statistics/prevalence.ts'
import { fold } from '../../../electron/domain/text.ts'
import { linkWith } from '../../ui/filter-link.ts'
import { counted, formatCount } from '../../ui/format.ts'
import { Pager } from '../../ui/pager.tsx'
import type { Proportions } from './figures.tsx'

const ROWS_PER_PAGE = 50
/** With more than these, the second dimension makes rows too. */
const MAX_COLUMNS = 30
const NUMBER = { ta: 'right', style: { whiteSpace: 'nowrap' } } as const

function Name({ table, row, dimension }: { table: Proportions; row: PrevalenceRow; dimension: Dimension }) {
  return wordsOf(row, dimension, table.vocabularies, 'pt').map(({ text, italic }, at) => (
    <span key={at}>
      {at > 0 && ' '}
      {italic ? <i>{text}</i> : text}
    </span>
  ))
}

/** Opens the records that the cell counts. */
function Estimate({ table, row }: { table: Proportions; row: PrevalenceRow }) {
  const reason = row.not_estimable && `Não estimável: ${REASONS[row.not_estimable].pt}. `
  return (
    <Anchor
      component={Link}
      to={linkWith('/registros', recordsOf(table.query, table.counted, row))}
      inherit
      fw={row.small ? 400 : 650}
      title={`${reason ?? ''}Abrir os registros`}
    >
      {row.tested === 0 ? 'sem resultado' : formatEstimate(row, 'pt')}
    </Anchor>
  )
}

function Pools({ cell }: { cell: Cell }) {
  return (
    cell.pools && (
      <Anchor
        component={Link}
        to={linkWith('/registros', { ids: cell.pools.records.join(',') })}
        inherit
        display="block"
        title="Abrir os registros desses pools"
      >
        + {counted(cell.pools.unresolved, 'pool positivo', 'pools positivos')}
      </Anchor>
    )
  )
}

function Counts({ table, row }: { table: Proportions; row: PrevalenceRow }) {
  return (
    <>
      <Table.Td {...NUMBER}>
        {formatCount(row.positive)}
        <Pools cell={row} />
      </Table.Td>
      <Table.Td {...NUMBER}>{formatCount(row.tested) + marksOf(row)}</Table.Td>
      <Table.Td {...NUMBER}>{formatCount(row.inconclusive)}</Table.Td>
      <Table.Td {...NUMBER}>
        <Estimate table={table} row={row} />
      </Table.Td>
    </>
  )
}

function Crossed({ table, row }: { table: Proportions; row: PrevalenceRow | undefined }) {
  if (!row)
    return (
      <Table.Td {...NUMBER} c="dimmed">
        não testado
      </Table.Td>
    )
  return (
    <Table.Td {...NUMBER}>
      <Estimate table={table} row={row} />
      <Text size="xs" c="dimmed">
        {formatCounts(row, 'pt')}
        {row.inconclusive > 0 && ` · ${counted(row.inconclusive, 'inconclusivo')}`}
        <Pools cell={row} />
      </Text>
    </Table.Td>
  )
}

/** A row that has each of the dimension's names, with the blank last. */
function columnsOf(
  { rows, vocabularies }: Proportions,
  dimension: Dimension,
  idOf: (row: PrevalenceRow) => string,
) {
  const isTime = dimension === 'year' || dimension === 'month'
  const key = (row: PrevalenceRow) =>
    isTime ? String(row[dimension]) : nameOf(row, dimension, vocabularies, 'pt')
  return [...new Map(rows.map((row) => [idOf(row), row])).values()].sort(
    (a, b) => Number(!a[dimension]) - Number(!b[dimension]) || key(a).localeCompare(key(b), 'pt-BR'),
  )
}

function layOut(table: Proportions): { head: ReactNode; lines: (() => ReactNode)[] } {
  const { by, rows, vocabularies } = table
  const [down, across] = by
  const idOn = (dimension: Dimension) => (row: PrevalenceRow) =>
    fold(nameOf(row, dimension, vocabularies, 'pt'))
  const heading = (row: PrevalenceRow, dimension: Dimension) => (
    <Table.Th key={dimension} scope="row" fw={400} fz="sm" c="inherit" bg="none">
      <Name {...{ table, row, dimension }} />
    </Table.Th>
  )
  const columns = across ? columnsOf(table, across, idOn(across)) : []
  if (!down || !across || columns.length > MAX_COLUMNS)
    return {
      head: [
        ...by.map((it) => <Table.Th key={it}>{DIMENSION_LABELS[it].pt}</Table.Th>),
        ...['Positivos', 'Testados', 'Inconclusivos', 'Proporção (IC 95%)'].map((label) => (
          <Table.Th key={label} {...NUMBER}>
            {label}
          </Table.Th>
        )),
      ],
      lines: rows.map((row) => () => [
        ...by.map((it) => heading(row, it)),
        <Counts key="counts" table={table} row={row} />,
      ]),
    }
  const columnId = idOn(across)
  return {
    head: [
      <Table.Th key="" style={{ whiteSpace: 'nowrap' }}>
        {DIMENSION_LABELS[down].pt}
      </Table.Th>,
      ...columns.map((row) => (
        <Table.Th key={columnId(row)} ta="right">
          <Name table={table} row={row} dimension={across} />
        </Table.Th>
      )),
    ],
    lines: Array.from(Map.groupBy(rows, idOn(down)).values(), (line) => () => {
      const cells = new Map(line.map((row) => [columnId(row), row]))
      return [
        ...line.slice(0, 1).map((row) => heading(row, down)),
        ...columns.map((column, at) => <Crossed key={at} table={table} row={cells.get(columnId(column))} />),
      ]
    }),
  }
}

/** By one dimension, a row for each cell; by two, a cross table. */
export function ResultsTable({
  table,
  title,
  height,
}: {
  table: Proportions
  title: string
  height?: number
}) {
  const [chosen, setPage] = useState(1)
  const { head, lines } = layOut(table)
  const pages = Math.ceil(lines.length / ROWS_PER_PAGE)
  const page = Math.min(chosen, pages)
  return (
    <>
      <Box
        role="group"
        aria-label={title}
        tabIndex={0}
        mah={height}
        style={{ overflow: 'auto', contain: 'inline-size' }}
      >
        <Table fz="sm" verticalSpacing={4} w="auto" miw="min(100%, 720px)" stickyHeader highlightOnHover>
          <Table.Thead>
            <Table.Tr>{head}</Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {lines.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE).map((line, at) => (
              <Table.Tr key={at}>{line()}</Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Box>
      <Pager total={pages} page={page} onChange={setPage} />
    </>
  )
}

export function Total({ table, total }: { table: Proportions; total: Cell }) {
  const noun = table.counted.unit === 'animal' ? 'animais' : 'testes'
  return (
    <Text size="sm">
      Total: <Estimate table={table} row={total} />, com {formatCounts(total, 'pt')} {noun} positivos e{' '}
      {counted(total.inconclusive, 'inconclusivo')}.
    </Text>
  )
}
