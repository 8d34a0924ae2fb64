import { useVirtualizer, type VirtualItem } from '@tanstack/react-virtual'
import { useEffect, useId, type KeyboardEvent, type RefObject } from 'react'
import { columnLetter } from '../../../../electron/domain/imports/cell-place.ts'
import type { ProblemGroup } from '../../../../electron/domain/imports/review.ts'
import { call } from '../../../ui/call.ts'
import classes from '../imports.module.css'
import { FIX_INPUT_ID } from './fix-bar.tsx'
import { useReviewCall } from './use-review-call.ts'

const ROW_HEIGHT = 30
const COLUMN_WIDTH = 148
const NUMBER_WIDTH = 64
const PAGE_SIZE = 50

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
}

export interface GridCursor {
  /** Among the group's problems. */
  index: number
  column: number | null
}

interface GridProps {
  ref: RefObject<HTMLDivElement | null>
  source: { fileId: string; group: number }
  revision: number
  paused: boolean
  group: ProblemGroup
  headers: string[]
  cursor: GridCursor
  onMove: (cursor: GridCursor) => void
}

interface PageProps extends Omit<GridProps, 'ref'> {
  page: number
  items: VirtualItem[]
  activeId: string
}

function RowsOfPage({
  source,
  revision,
  paused,
  group,
  headers,
  cursor,
  onMove,
  page,
  items,
  activeId,
}: PageProps) {
  const offset = page * PAGE_SIZE
  const { data } = useReviewCall(
    ['imports.problems', revision, source, { offset }],
    () => call('imports.problems', { ...source, offset, limit: PAGE_SIZE }),
    !paused,
  )
  return items.map(({ index, start }) => {
    const problem = data?.[index - offset]
    const selected = index === cursor.index
    return (
      <div
        key={index}
        role="row"
        aria-rowindex={index + 2}
        aria-selected={selected}
        className={classes.gridRow}
        style={{ position: 'absolute', top: start }}
      >
        <div
          role="gridcell"
          id={selected && cursor.column === null ? activeId : undefined}
          className={classes.cell}
          data-number
          style={{ width: NUMBER_WIDTH }}
          onClick={() => onMove({ index, column: group.column })}
        >
          {problem?.row}
        </div>
        {headers.map((_, column) => {
          const active = selected && column === cursor.column
          return (
            <div
              key={column}
              role="gridcell"
              id={active ? activeId : undefined}
              className={classes.cell}
              data-severity={column === group.column ? group.severity : undefined}
              data-active={active || undefined}
              title={column === group.column ? problem?.message : problem?.cells[column]}
              style={{ width: COLUMN_WIDTH }}
              onClick={() => onMove({ index, column })}
            >
              {problem?.cells[column]}
            </div>
          )
        })}
      </div>
    )
  })
}

function clamp(value: number, count: number): number {
  return Math.min(Math.max(value, 0), count - 1)
}

/** Whole rows, since a wrong value has often slipped from the next column. Only those in view are fetched and drawn. */
export function ProblemGrid({ ref, ...props }: GridProps) {
  const { group, headers, cursor, onMove } = props
  const activeId = useId()
  const rows = useVirtualizer({
    count: group.count,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 4,
  })
  const items = rows.getVirtualItems()

  useEffect(() => {
    const grid = ref.current
    if (!grid || cursor.column === null) return
    const left = cursor.column * COLUMN_WIDTH
    const room = grid.clientWidth - NUMBER_WIDTH - COLUMN_WIDTH
    // The columns on both sides stay in view.
    if (Math.abs(left - grid.scrollLeft - room / 2) > room / 2 - COLUMN_WIDTH)
      grid.scrollLeft = left - room / 2
  }, [ref, cursor.column])

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key]
    if (!move && event.key !== 'Enter' && event.key !== 'F2') return
    event.preventDefault()
    if (!move) return document.getElementById(FIX_INPUT_ID)?.focus()
    const [down, right] = move
    const index = clamp(cursor.index + down, group.count)
    onMove({
      index,
      column: right === 0 ? cursor.column : clamp((cursor.column ?? -1) + right, headers.length),
    })
    rows.scrollToIndex(index)
  }

  return (
    <div
      ref={ref}
      role="grid"
      aria-label={`Linhas com o problema: ${group.title}`}
      aria-rowcount={group.count + 1}
      aria-activedescendant={items.some(({ index }) => index === cursor.index) ? activeId : undefined}
      tabIndex={0}
      className={classes.pane}
      style={{ flex: 1 }}
      onKeyDown={onKeyDown}
    >
      <div
        role="rowgroup"
        style={{
          position: 'relative',
          height: rows.getTotalSize(),
          width: NUMBER_WIDTH + headers.length * COLUMN_WIDTH,
        }}
      >
        <div role="row" aria-rowindex={1} className={`${classes.gridRow} ${classes.gridHead}`}>
          <div role="columnheader" className={classes.cell} data-number style={{ width: NUMBER_WIDTH }}>
            Linha
          </div>
          {headers.map((header, column) => (
            <div
              key={column}
              role="columnheader"
              className={classes.cell}
              title={header}
              style={{ width: COLUMN_WIDTH }}
            >
              {columnLetter(column)} · {header}
            </div>
          ))}
        </div>
        {Array.from(
          Map.groupBy(items, ({ index }) => Math.floor(index / PAGE_SIZE)),
          ([page, ofPage]) => (
            <RowsOfPage key={page} {...props} page={page} items={ofPage} activeId={activeId} />
          ),
        )}
      </div>
    </div>
  )
}
