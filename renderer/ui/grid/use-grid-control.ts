import { type ClipboardEvent, type KeyboardEvent, type RefObject, useRef, useState } from 'react'
import type { DataGridHandle } from 'react-data-grid'
import { notifyError } from '../notify.tsx'
import { isAmount } from './cells.tsx'
import { readClipboard, writeClipboard } from './clipboard.ts'
import { fillDown, fillSeries, paste, writeRange } from './edits.ts'
import { type CellPlace, type CheckRow, type GridColumn, isBlankRow, rangeBetween } from './model.ts'
import { moveByKey, moveByTab } from './moves.ts'
import { readTick } from './read-cells.ts'
import type { Sheet } from './use-sheet.ts'

export type GridControl = ReturnType<typeof useGridControl>

/** The selection, and what keys and the clipboard do to it. Places count our columns, without the rows' numbers. */
export function useGridControl(
  grid: RefObject<DataGridHandle | null>,
  sheet: Sheet,
  columns: readonly GridColumn[],
  check: CheckRow,
) {
  const { rows } = sheet
  const extent = { rows, columns }
  const [place, setPlace] = useState<CellPlace | null>(null)
  const [corner, setCorner] = useState<CellPlace | null>(null)
  const [replacing, setReplacing] = useState(false)
  /** As in Excel, Enter after a run of Tabs goes back to the column where the run began. */
  const tabbedFrom = useRef<number | null>(null)
  const active = place && rows[place.row] && columns[place.column] ? place : null
  const range = active && rangeBetween(active, corner ?? active)

  function goTo({ row, column }: CellPlace, enableEditor = false) {
    setCorner(null)
    grid.current?.setActivePosition({ rowIdx: row, idx: column + 1 }, { shouldFocus: true, enableEditor })
    // It leaves the focus alone when the cell is already the active one.
    if (!enableEditor && row === active?.row && column === active.column) focus()
  }

  function focus() {
    grid.current?.element?.querySelector<HTMLElement>('[role="gridcell"][aria-selected="true"]')?.focus()
  }

  /** Says whether the key was one that moves. */
  function move({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent, from: CellPlace): boolean {
    const home = tabbedFrom.current ?? from.column
    const to =
      key === 'Tab'
        ? moveByTab(from, shiftKey, extent)
        : key === 'Enter'
          ? moveByKey({ row: from.row, column: home }, shiftKey ? 'ArrowUp' : 'ArrowDown', false, extent)
          : moveByKey(from, key, ctrlKey || metaKey, extent)
    if (!to) return false
    tabbedFrom.current = key === 'Tab' && to.row === from.row ? Math.min(home, to.column) : null
    goTo(to)
    return true
  }

  function toggle({ row, column }: CellPlace, over = rangeBetween({ row, column }, { row, column })) {
    const text = readTick(rows[row]?.cells[columns[column]?.key ?? '']) ? 'Não' : ''
    sheet.change(
      writeRange(rows, columns, over, (down, across) => {
        const line = rows[down]
        return columns[across]?.tick && line && !isBlankRow(line) ? text : undefined
      }),
    )
  }

  const commands = {
    undo: () => sheet.undo(),
    redo: () => sheet.redo(),
    clear: () => range && sheet.change(writeRange(rows, columns, range, () => '')),
    fillDown: () => range && sheet.change(fillDown(rows, columns, range)),
    fillSeries: () => range && sheet.change(fillSeries(rows, columns, range)),
    removeRows() {
      if (!range || !sheet.growth) return
      sheet.change(rows.toSpliced(range.top, range.bottom - range.top + 1))
      setCorner(null)
    },
    selectAll() {
      goTo({ row: 0, column: 0 })
      setCorner(moveByKey({ row: 0, column: 0 }, 'End', true, extent))
    },
  }

  function shortcutOf({
    key,
    ctrlKey,
    metaKey,
    shiftKey,
    altKey,
  }: KeyboardEvent): (() => unknown) | undefined {
    if (key === 'Delete' || key === 'Backspace')
      return ctrlKey || metaKey ? commands.removeRows : commands.clear
    if (!(ctrlKey || metaKey) || altKey) return undefined
    return {
      z: shiftKey ? commands.redo : commands.undo,
      y: commands.redo,
      d: shiftKey ? commands.fillSeries : commands.fillDown,
      a: commands.selectAll,
    }[key.toLowerCase()]
  }

  /** Says whether the browser should leave the key alone. */
  function onKey(event: KeyboardEvent, from: CellPlace): boolean {
    const { key, shiftKey, altKey } = event
    const command = event.ctrlKey || event.metaKey
    const shortcut = shortcutOf(event)
    const stretched = shiftKey && moveByKey(corner ?? from, key, command, extent)
    if (shortcut) shortcut()
    else if (stretched) {
      setCorner(stretched)
      grid.current?.scrollToCell({ rowIdx: stretched.row, idx: stretched.column + 1 })
    } else if (key === ' ' && columns[from.column]?.tick) toggle(from, range ?? undefined)
    else if (key === 'F2' || (altKey && key === 'ArrowDown')) edit(from, false)
    else if (!move(event, from)) {
      // The key itself goes on to the editor, which has the focus by then. Ctrl with Alt is AltGr.
      if ((key.length === 1 || key === 'Dead' || key === 'Process') && command === altKey) edit(from, true)
      return false
    }
    return true
  }

  function edit(at: CellPlace, replace: boolean) {
    setReplacing(replace)
    goTo(at, true)
  }

  const isOurs = ({ target }: ClipboardEvent) => !(target instanceof HTMLTextAreaElement)

  function onCopy(event: ClipboardEvent) {
    if (!range || !isOurs(event)) return
    event.preventDefault()
    const copied = columns.slice(range.left, range.right + 1)
    const lines = rows.slice(range.top, range.bottom + 1).map((row, down) => {
      const { shown } = check(row, range.top + down)
      return copied.map(({ key, tick }) => (tick ? undefined : shown?.[key]) ?? row.cells[key] ?? '')
    })
    const { text, html } = writeClipboard(lines, copied.map(isAmount))
    event.clipboardData.setData('text/plain', text)
    event.clipboardData.setData('text/html', html)
    if (event.type === 'cut') commands.clear()
  }

  function onPaste(event: ClipboardEvent) {
    const text = event.clipboardData.getData('text/plain')
    // A word goes into the open editor, but copied cells never do.
    if (!range || text === '' || (!isOurs(event) && !text.includes('\t'))) return
    event.preventDefault()
    const result = paste(rows, columns, range, readClipboard(text), sheet.growth)
    if (!result.ok) return notifyError(result.message)
    const { top, left, bottom, right } = result.value.range
    goTo({ row: top, column: left })
    sheet.change(result.value.rows)
    setCorner({ row: bottom, column: right })
  }

  return {
    active,
    range,
    replacing,
    commands,
    clipboard: { onCopy, onCut: onCopy, onPaste },
    goTo,
    focus,
    move,
    edit,
    toggle,
    onKey,
    stretchTo: setCorner,
    onActive: setPlace,
    onClickAway() {
      tabbedFrom.current = null
      setCorner(null)
    },
  }
}
