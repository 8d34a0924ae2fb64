import { Badge, Checkbox, Paper, Table, UnstyledButton, VisuallyHidden } from '@mantine/core'
import {
  IconArrowDown,
  IconArrowsSort,
  IconArrowUp,
  IconChevronDown,
  IconChevronRight,
} from '@tabler/icons-react'
import { type ReactNode, useDeferredValue, useState } from 'react'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import {
  commonName,
  fullId,
  materialName,
  placeName,
  sampleName,
  shortId,
  speciesName,
} from '../../../electron/domain/records/display.ts'
import {
  nextOrdering,
  type Ordering,
  type SortField,
  splitOrdering,
} from '../../../electron/domain/records/filter.ts'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { useAnnounceUsable } from '../../ui/use-announce-usable.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { ActionButtons, type RecordActions } from './record-actions.tsx'
import { ExpandedRecord } from './record-parts.tsx'
import classes from './records.module.css'
import { RowButton } from './row-button.tsx'
import type { Selection } from './use-selection.ts'
import { ResultBadge, StatusBadge } from './workflow.tsx'

const ROW_HEIGHT = 42
/** The least that the app's header, the page's title, the filters and the headings take above the first row. */
const ABOVE_ROWS = 200

interface Column {
  label: string
  sort?: SortField
  /** Columns without one share what is left. */
  width?: number
  /** Left out of the list of hosts with no sample. */
  ofSample?: boolean
  cell: (record: ListedRecord, vocabularies: Vocabularies) => ReactNode
}

function Clipped({ text }: { text: string | null }) {
  return (
    <span className={classes.cell} title={text ?? undefined}>
      {text || '—'}
    </span>
  )
}

const COLUMNS: Column[] = [
  {
    label: 'ID',
    sort: 'catalog_number',
    width: 104,
    cell: (record) => (
      <div title={fullId(record)}>
        <strong className={classes.cell}>{shortId(record)}</strong>
        <span className={classes.note}>{record.other_catalog_numbers}</span>
      </div>
    ),
  },
  {
    label: 'Espécie',
    sort: 'scientific_name',
    cell: (record) => (
      <>
        <Clipped text={speciesName(record)} />
        {commonName(record) && <em className={classes.note}>{record.scientific_name}</em>}
      </>
    ),
  },
  {
    label: 'Material',
    ofSample: true,
    width: 130,
    cell: (record, vocabularies) => (
      <>
        <Clipped text={materialName(record, vocabularies)} />
        <span className={classes.note}>{sampleName(record)}</span>
      </>
    ),
  },
  {
    label: 'Alíquotas',
    width: 76,
    ofSample: true,
    cell: ({ total_aliquotas }) => (
      <Badge color={total_aliquotas > 0 ? 'forest' : 'gray'}>{total_aliquotas}</Badge>
    ),
  },
  {
    label: 'Status',
    sort: 'status',
    width: 176,
    ofSample: true,
    cell: (record) => (
      <div className={classes.together}>
        <StatusBadge record={record} />
        {record.result === 'positivo' && <ResultBadge result={record.result} />}
      </div>
    ),
  },
  { label: 'Localização', cell: (record) => <Clipped text={placeName(record)} /> },
  {
    label: 'Responsável',
    sort: 'recorded_by',
    width: 132,
    ofSample: true,
    cell: ({ is_owner, recorded_by }) =>
      is_owner ? <Clipped text={recorded_by} /> : <em className={classes.note}>Oculto</em>,
  },
  {
    label: 'Data',
    sort: 'event_date',
    width: 94,
    cell: ({ event_date }) => (event_date ? formatDate(event_date) : '—'),
  },
]

interface RecordTableProps {
  records: ListedRecord[]
  unsampled: boolean
  ordering: Ordering
  onSort: (ordering: Ordering) => void
  actions: RecordActions
  /** Absent where the server offers nothing to do with one. */
  selection?: Selection
}

function Heading({
  column,
  ordering,
  onSort,
}: { column: Column } & Pick<RecordTableProps, 'ordering' | 'onSort'>) {
  const { label, sort, width } = column
  if (!sort) return <Table.Th w={width}>{label}</Table.Th>
  const { field, direction } = splitOrdering(ordering)
  const way = field !== sort ? 'none' : direction === 'asc' ? 'ascending' : 'descending'
  const Icon = { none: IconArrowsSort, ascending: IconArrowUp, descending: IconArrowDown }[way]
  return (
    <Table.Th w={width} aria-sort={way}>
      <UnstyledButton className={classes.sort} onClick={() => onSort(nextOrdering(ordering, sort))}>
        {label}
        <Icon size={14} opacity={way === 'none' ? 0.45 : 1} aria-hidden />
      </UnstyledButton>
    </Table.Th>
  )
}

interface RowProps extends Pick<RecordTableProps, 'unsampled' | 'actions' | 'selection'> {
  record: ListedRecord
  columns: Column[]
  vocabularies: Vocabularies
}

function Row({ record, columns, vocabularies, unsampled, actions, selection }: RowProps) {
  const [expanded, setExpanded] = useState(false)
  const Chevron = expanded ? IconChevronDown : IconChevronRight
  return (
    <>
      <tr
        className={classes.row}
        style={{ height: ROW_HEIGHT }}
        data-selected={selection?.has(record) || undefined}
      >
        <td style={unsampled ? undefined : { paddingRight: 0 }}>
          <div className={classes.lead}>
            {selection && record.is_owner && (
              <Checkbox
                size="xs"
                mr="auto"
                aria-label={`Selecionar ${fullId(record)}`}
                checked={selection.has(record)}
                onChange={(event) => selection.set([record], event.currentTarget.checked)}
              />
            )}
            {!unsampled && (
              <RowButton
                aria-label={`Expandir ${fullId(record)}`}
                aria-expanded={expanded}
                onClick={() => setExpanded(!expanded)}
              >
                <Chevron size={16} />
              </RowButton>
            )}
          </div>
        </td>
        {columns.map(({ label, cell }) => (
          <td key={label}>{cell(record, vocabularies)}</td>
        ))}
        <td>
          <ActionButtons record={record} actions={actions} />
        </td>
      </tr>
      {expanded && (
        <Table.Tr>
          <Table.Td colSpan={columns.length + 2} className={classes.expansion} p="sm">
            <ExpandedRecord id={record.id} />
          </Table.Td>
        </Table.Tr>
      )}
    </>
  )
}

export function RecordTable({ records, ordering, onSort, ...rowProps }: RecordTableProps) {
  const { unsampled, selection } = rowProps
  const vocabularies = useVocabularies()
  // The rows that fit on screen are painted first; the rest follow without holding them up.
  const drawn = useDeferredValue(Infinity, Math.ceil((window.innerHeight - ABOVE_ROWS) / ROW_HEIGHT))
  useAnnounceUsable()
  const columns = COLUMNS.filter((column) => !(unsampled && column.ofSample))
  const own = records.filter((record) => record.is_owner)
  const chosen = own.filter((record) => selection?.has(record)).length
  return (
    <Paper withBorder>
      <Table
        className={classes.table}
        aria-label={unsampled ? 'Hospedeiros sem amostra' : 'Registros'}
        layout="fixed"
        horizontalSpacing={8}
        verticalSpacing={3}
        stickyHeader
        stickyHeaderOffset="var(--app-header-height)"
      >
        <Table.Thead>
          <Table.Tr h={36}>
            <Table.Th w={selection && !unsampled ? 60 : 38}>
              {selection ? (
                <Checkbox
                  size="xs"
                  aria-label="Selecionar os meus registros desta página"
                  disabled={own.length === 0}
                  checked={chosen > 0 && chosen === own.length}
                  indeterminate={chosen > 0 && chosen < own.length}
                  onChange={() => selection.set(own, chosen < own.length)}
                />
              ) : (
                <VisuallyHidden>Expandir</VisuallyHidden>
              )}
            </Table.Th>
            {columns.map((column) => (
              <Heading key={column.label} column={column} ordering={ordering} onSort={onSort} />
            ))}
            <Table.Th w={134}>Ações</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {records.slice(0, drawn).map((record) => (
            <Row
              key={record.id}
              record={record}
              columns={columns}
              vocabularies={vocabularies}
              {...rowProps}
            />
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  )
}
