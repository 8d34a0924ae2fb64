import { Box } from '@mantine/core'
import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react'
import {
  GRIDS,
  type PlateFormat,
  rowLetter,
  shownRows,
  type Well,
  wellNames,
} from '../../../electron/domain/runs/layout.ts'
import classes from './runs.module.css'

export interface WellLook {
  /** What a screen reader says, and the pointer shows. */
  text: string
  content: ReactNode
  color: string
  strong?: boolean
}

interface PlateGridProps {
  format: PlateFormat
  wells: readonly Well[]
  lookOf(well: Well): WellLook
  selected: readonly string[]
  onSelect(wells: string[]): void
  /** Where the next tube goes. */
  next?: string
  onClear?(): void
}

type Point = [row: number, column: number]

const ARROWS: Record<string, Point> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
}

/** Wells are chosen as cells are in a spreadsheet: by a click, a drag, Shift, Ctrl, the arrows, or a row's or column's heading. */
export function PlateGrid({ format, wells, lookOf, selected, onSelect, next, onClear }: PlateGridProps) {
  const { columns, lettered } = GRIDS[format]
  // A rotor may be filled from any position.
  const rows = shownRows(format, wells, !onClear ? 0 : format === 'rotor' ? Infinity : 2)
  const held = new Map(wells.map((each) => [each.well, each]))
  const chosen = new Set(selected)
  const grid = useRef<HTMLDivElement>(null)
  const drag = useRef<readonly string[] | null>(null)
  const [ends, setEnds] = useState({ anchor: '', focus: '' })
  const first = selected[0] ?? next ?? rows[0]?.[0] ?? ''
  const { anchor, focus } = chosen.has(ends.focus) ? ends : { anchor: first, focus: first }

  function pointOf(well: string): Point {
    const at = Math.max(0, wellNames(format).indexOf(well))
    return [Math.floor(at / columns), at % columns]
  }

  function select(from: string, to: string, kept: readonly string[] = []): void {
    const [[rowA, columnA], [rowB, columnB]] = [pointOf(from), pointOf(to)]
    const block = rows
      .slice(Math.min(rowA, rowB), Math.max(rowA, rowB) + 1)
      .flatMap((row) => row.slice(Math.min(columnA, columnB), Math.max(columnA, columnB) + 1))
    setEnds({ anchor: from, focus: to })
    onSelect([...new Set([...kept, ...block])])
  }

  function press(event: PointerEvent, well: string): void {
    if (event.button !== 0) return
    drag.current = event.ctrlKey ? selected : []
    if (event.ctrlKey && chosen.has(well)) onSelect(selected.filter((other) => other !== well))
    else select(event.shiftKey ? anchor : well, well, drag.current)
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Delete' || event.key === 'Backspace') return onClear?.()
    const [down, right] = ARROWS[event.key] ?? []
    if (down === undefined || right === undefined) return
    event.preventDefault()
    const [row, column] = pointOf(focus)
    const to = (chosen.size > 0 && rows[row + down]?.[column + right]) || focus
    select(event.shiftKey ? anchor : to, to)
    grid.current?.querySelector<HTMLElement>(`[data-well="${to}"]`)?.focus()
  }

  const [currentRow, currentColumn] = chosen.size > 0 || next ? pointOf(focus) : []
  const axis = (role: string, text: ReactNode, current: boolean, from = '', to = '') => (
    <div
      key={from}
      role={role}
      className={classes.axis}
      data-current={current || undefined}
      onClick={() => select(from, to)}
    >
      {text}
    </div>
  )
  return (
    <Box
      ref={grid}
      role="grid"
      aria-label="Poços"
      aria-multiselectable
      className={classes.plate}
      data-dense={format === '384' || undefined}
      style={{ '--columns': columns, '--rows': rows.length }}
      onKeyDown={onKeyDown}
      onPointerUp={() => (drag.current = null)}
    >
      {lettered && (
        <div role="row" className={classes.row}>
          <div role="gridcell" />
          {rows[0]?.map((well, at) =>
            axis('columnheader', at + 1, at === currentColumn, well, rows.at(-1)?.[at]),
          )}
        </div>
      )}
      {rows.map((names, row) => (
        <div key={row} role="row" className={classes.row}>
          {lettered ? (
            axis('rowheader', rowLetter(row), row === currentRow, names[0], names.at(-1))
          ) : (
            <div role="gridcell" />
          )}
          {names.map((well) => {
            const each = held.get(well)
            const look = each && lookOf(each)
            const text = `${well}: ${look?.text ?? 'vazio'}`
            return (
              <div
                key={well}
                role="gridcell"
                aria-label={text}
                title={text}
                aria-selected={chosen.has(well)}
                tabIndex={well === focus ? 0 : -1}
                className={classes.well}
                data-well={well}
                data-next={well === next || undefined}
                data-tone={look && (look.strong ? 'strong' : 'light')}
                data-control={each?.kind === 'positive' || each?.kind === 'negative' || undefined}
                style={look && { color: `var(--mantine-color-${look.color}-6)` }}
                onPointerDown={(event) => press(event, well)}
                onPointerEnter={({ buttons }) =>
                  buttons === 1 && drag.current && select(anchor, well, drag.current)
                }
              >
                {!lettered && <span className={classes.number}>{well}</span>}
                {look?.content}
              </div>
            )
          })}
        </div>
      ))}
    </Box>
  )
}
