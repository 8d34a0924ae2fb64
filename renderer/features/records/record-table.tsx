import { Checkbox, Paper, Table, UnstyledButton, VisuallyHidden } from '@mantine/core'
import {
  IconArrowDown,
  IconArrowsSort,
  IconArrowUp,
  IconChevronDown,
  IconChevronRight,
} from '@tabler/icons-react'
import { useDeferredValue, useState } from 'react'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { fullId } from '../../../electron/domain/records/display.ts'
import { nextOrdering, type Ordering, splitOrdering } from '../../../electron/domain/records/filter.ts'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { useAnnounceUsable } from '../../ui/use-announce-usable.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { ColumnChooser } from './column-chooser.tsx'
import { ActionButtons, type RecordActions } from './record-actions.tsx'
import { type Column, useColumns } from './record-columns.tsx'
import { ExpandedRecord } from './record-parts.tsx'
import classes from './records.module.css'
import { RowButton } from './row-button.tsx'
import { useRow } from './use-row.ts'
import type { Selection } from './use-selection.ts'

const ROW_HEIGHT = 42
/** The least that the app's header, the page's title, the filters and the headings take above the first row. */
const ABOVE_ROWS = 200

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
  if (!sort) return <Table.Th style={{ width }}>{label}</Table.Th>
  const { field, direction } = splitOrdering(ordering)
  const way = field !== sort ? 'none' : direction === 'asc' ? 'ascending' : 'descending'
  const Icon = { none: IconArrowsSort, ascending: IconArrowUp, descending: IconArrowDown }[way]
  return (
    <Table.Th style={{ width }} aria-sort={way}>
      <UnstyledButton className={classes.sort} onClick={() => onSort(nextOrdering(ordering, sort))}>
        {label}
        <Icon size={14} opacity={way === 'none' ? 0.45 : 1} aria-hidden />
      </UnstyledButton>
    </Table.Th>
  )
}

interface RowProps extends Pick<RecordTableProps, 'unsampled' | 'actions' | 'selection'> {
  record: ListedRecord
  first: boolean
  columns: Column[]
  vocabularies: Vocabularies
}

function Row({ record, first, columns, vocabularies, unsampled, actions, selection }: RowProps) {
  const [expanded, setExpanded] = useState(false)
  const row = useRow({ record, first, actions, selection, expand: unsampled ? undefined : setExpanded })
  const Chevron = expanded ? IconChevronDown : IconChevronRight
  return (
    <>
      <tr
        {...row}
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
  const columns = useColumns(unsampled).shown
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
            <Table.Th w={136} pr={2}>
              <div className={classes.apart}>
                Ações
                <ColumnChooser unsampled={unsampled} />
              </div>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {records.slice(0, drawn).map((record, index) => (
            <Row
              first={index === 0}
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
