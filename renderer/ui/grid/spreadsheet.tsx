import 'react-data-grid/lib/styles.css'
import { createContext, type MouseEvent, type Ref, use, useImperativeHandle, useMemo, useRef } from 'react'
import { type Column, DataGrid, type DataGridHandle, type RenderEditCellProps } from 'react-data-grid'
import { CellEditor } from './cell-editor.tsx'
import { CellContent, GridView, RENDERERS } from './cells.tsx'
import { writeRange } from './edits.ts'
import { GridBar } from './grid-bar.tsx'
import classes from './grid.module.css'
import {
  type CellPlace,
  type CheckRow,
  type GridColumn,
  type GridRow,
  rangeBetween,
  type TypedCell,
} from './model.ts'
import { type GridControl, useGridControl } from './use-grid-control.ts'
import type { Sheet } from './use-sheet.ts'

export interface SpreadsheetHandle {
  goTo(place: CellPlace): void
}

interface SpreadsheetProps {
  label: string
  sheet: Sheet
  /** Keep these two stable between renders, and let `check` remember its rows with `perRow`. */
  columns: readonly GridColumn[]
  check: CheckRow
  /** For a draft: told of each key in an editor, and given null once the cell is finished or abandoned. */
  onTyping(cell: TypedCell | null): void
  /** The row's cells, if what was typed in one of them was a scan. The cursor then stays where it is. */
  onScan?(row: GridRow, column: GridColumn, text: string): GridRow['cells'] | null
  ref?: Ref<SpreadsheetHandle>
}

interface Editing extends GridControl, Pick<SpreadsheetProps, 'onTyping'> {
  /** Says whether the text was a scan, which it has then dealt with. */
  takeScan(row: number, column: GridColumn, text: string): boolean
}

const Control = createContext<Editing | null>(null)

function Editor({ row, rowIdx, column: { idx, key }, onRowChange, onClose }: RenderEditCellProps<GridRow>) {
  const control = use(Control)
  const column = use(GridView).columns[idx - 1]
  if (!control || !column) return null
  const withText = (text: string) => ({ ...row, cells: { ...row.cells, [key]: text } })
  return (
    <CellEditor
      column={column}
      row={row}
      replacing={control.replacing}
      onType={(text) => {
        onRowChange(withText(text))
        control.onTyping({ row: rowIdx, rowKey: row.key, column: key, text })
      }}
      onLeave={() => onClose(true, false)}
      onCommit={(text, event) => {
        if (control.takeScan(rowIdx, column, text)) return onClose(false, true)
        onRowChange(withText(text), true)
        if (event) control.move(event, { row: rowIdx, column: idx - 1 })
      }}
    />
  )
}

function drawnColumns(columns: readonly GridColumn[]): Column<GridRow>[] {
  return [
    { key: '#', name: 'Linha', width: 56, frozen: true, renderCell: ({ rowIdx }) => rowIdx + 1 },
    ...columns.map(({ key, label, width = 120, frozen, readOnly }): Column<GridRow> => ({
      key,
      name: label,
      width,
      frozen,
      resizable: true,
      renderCell: (props) => <CellContent {...props} />,
      renderEditCell: readOnly ? undefined : (props) => <Editor {...props} />,
    })),
  ]
}

const rowKey = ({ key }: GridRow) => key

/** It fills its parent, which must have a height. react-data-grid draws it; selection, keys and the clipboard are ours. */
export function Spreadsheet({ label, sheet, columns, check, onTyping, onScan, ref }: SpreadsheetProps) {
  const grid = useRef<DataGridHandle>(null)
  const frame = useRef<HTMLDivElement>(null)
  const dragging = useRef(false)
  const control = useGridControl(grid, sheet, columns, check)
  useImperativeHandle(ref, () => ({ goTo: control.goTo }))
  const drawn = useMemo(() => drawnColumns(columns), [columns])

  const { range } = control
  const several = range && (range.top !== range.bottom || range.left !== range.right) ? range : null
  const view = useMemo(() => ({ columns, check, range: several }), [columns, check, several])

  function takeScan(at: number, column: GridColumn, text: string): boolean {
    const row = sheet.rows[at]
    const cells = row && onScan?.(row, column, text)
    if (!row || !cells) return false
    if (cells !== row.cells) sheet.change(sheet.rows.with(at, { ...row, cells }))
    onTyping(null)
    return true
  }

  function onMouseOver({ target, buttons }: MouseEvent) {
    dragging.current &&= buttons === 1
    const cell = dragging.current && target instanceof Element && target.closest('[role="gridcell"]')
    if (!cell) return
    control.stretchTo({
      row: Number(cell.parentElement?.ariaRowIndex) - 2,
      column: Math.max(Number(cell.ariaColIndex) - 2, 0),
    })
  }

  return (
    <div ref={frame} className={classes.frame}>
      <div className={classes.body} onMouseOver={onMouseOver} {...control.clipboard}>
        <Control value={{ ...control, onTyping, takeScan }}>
          <GridView value={view}>
            <DataGrid
              ref={grid}
              aria-label={label}
              aria-description="Esc sai da grade."
              className={classes.grid}
              columns={drawn}
              rows={sheet.rows}
              rowKeyGetter={rowKey}
              rowHeight={28}
              headerRowHeight={40}
              renderers={RENDERERS}
              onRowsChange={(rows, { indexes: [row = 0], column: { idx, key } }) => {
                const cell = { row, column: idx - 1 }
                sheet.change(
                  writeRange(sheet.rows, columns, rangeBetween(cell, cell), () => rows[row]?.cells[key]),
                )
                onTyping(null)
              }}
              onActivePositionChange={({ rowIdx, column }) =>
                control.onActive(column ? { row: rowIdx, column: column.idx - 1 } : null)
              }
              onCellKeyDown={({ mode }, event) => {
                if (mode === 'EDIT' && event.key === 'Escape') onTyping(null)
                if (mode === 'EDIT' || !control.active) return
                event.preventGridDefault()
                if (event.key === 'Escape')
                  frame.current?.querySelector<HTMLElement>('button:enabled')?.focus()
                else if (control.onKey(event, control.active)) event.preventDefault()
              }}
              onCellMouseDown={({ rowIdx: row, column: { idx } }, event) => {
                const last = columns.length - 1
                if (event.shiftKey || idx === 0) {
                  event.preventGridDefault()
                  event.preventDefault()
                  if (!event.shiftKey) control.goTo({ row, column: 0 })
                  control.stretchTo({ row, column: idx === 0 ? last : idx - 1 })
                  return
                }
                dragging.current = true
                control.onClickAway()
              }}
              onCellClick={({ rowIdx: row, column: { idx } }, { target }) => {
                if (target instanceof Element && target.closest('[data-tick]'))
                  control.toggle({ row, column: idx - 1 })
              }}
              onCellDoubleClick={({ rowIdx: row, column: { idx } }, event) => {
                event.preventGridDefault()
                if (idx > 0 && !columns[idx - 1]?.tick) control.edit({ row, column: idx - 1 }, false)
              }}
            />
          </GridView>
        </Control>
      </div>
      <GridBar sheet={sheet} columns={columns} check={check} control={control} />
    </div>
  )
}
