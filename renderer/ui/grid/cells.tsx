import { Checkbox } from '@mantine/core'
import { createContext, type Key, use } from 'react'
import { Cell, type CellRendererProps, type RenderCellProps } from 'react-data-grid'
import classes from './grid.module.css'
import { type CheckRow, type GridColumn, type GridRow, isBlankRow, type Range } from './model.ts'
import { readTick } from './read-cells.ts'

interface View {
  columns: readonly GridColumn[]
  check: CheckRow
  /** Null while one cell is selected, so that moving about draws no other cell again. */
  range: Range | null
}

export const GridView = createContext<View>({ columns: [], check: () => ({ problems: {} }), range: null })

export function isAmount(column?: GridColumn): boolean {
  const type = column?.field?.type
  return type === 'number' || type === 'integer' || type === 'latitude' || type === 'longitude'
}

/** The first of react-data-grid's columns holds the row's number, and shows the worst of its problems. */
function StyledCell(props: CellRendererProps<GridRow, unknown>) {
  const { columns, check, range } = use(GridView)
  const { row, rowIdx } = props
  const at = props.column.idx - 1
  const column = columns[at]
  const { problems, marked } = check(row, rowIdx)
  const all = Object.values(problems)
  const problem = column ? problems[column.key] : (all.find(({ level }) => level === 'error') ?? all[0])
  const selected =
    range && rowIdx >= range.top && rowIdx <= range.bottom && at >= range.left && at <= range.right
  return (
    <Cell
      {...props}
      className={column ? classes.cell : classes.number}
      title={problem?.message}
      aria-invalid={(column && problem?.level === 'error') || undefined}
      aria-readonly={!column || column.readOnly || undefined}
      data-problem={problem?.level}
      data-in-range={selected || undefined}
      data-marked={(column && marked?.has(column.key)) || undefined}
      data-amount={isAmount(column) || undefined}
    />
  )
}

export const RENDERERS = {
  renderCell: (key: Key, props: CellRendererProps<GridRow, unknown>) => <StyledCell key={key} {...props} />,
}

export function CellContent({ row, rowIdx, column: { key, idx } }: RenderCellProps<GridRow>) {
  const { columns, check } = use(GridView)
  const checked = check(row, rowIdx)
  if (columns[idx - 1]?.tick && checked.ticks?.has(key) === false) return null
  const shown = checked.shown?.[key]
  const ticked = columns[idx - 1]?.tick && !isBlankRow(row) ? readTick(row.cells[key]) : null
  if (ticked === null) return shown ?? row.cells[key]
  return (
    <span className={classes.tick}>
      <Checkbox.Indicator
        size="xs"
        checked={ticked}
        data-tick
        role="img"
        aria-label={ticked ? 'Sim' : 'Não'}
      />
      {shown}
    </span>
  )
}
