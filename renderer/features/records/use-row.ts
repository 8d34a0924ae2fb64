import { type KeyboardEvent, type MouseEvent, useEffect } from 'react'
import { useNavigate } from 'react-router-dom'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { leftList } from './left-list.ts'
import type { RecordActions } from './record-actions.tsx'
import { animalLinkOf } from './record-columns.tsx'
import type { Selection } from './use-selection.ts'

/** What has a click of its own. The first cell is here because a near miss of its checkbox must not leave the page. */
const CONTROLS = 'button, input, label, a, td:first-child'

function rowsOnScreen(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('[data-row]')]
}

export function focusFirstRow(): void {
  rowsOnScreen()[0]?.focus()
}

/** Cards stand side by side, so the one below is a line's length further on. */
function rowAfterKey(row: HTMLElement, key: string): HTMLElement | undefined {
  const rows = rowsOnScreen()
  const at = rows.indexOf(row)
  const perLine = rows.filter(({ offsetTop }) => offsetTop === rows[0]?.offsetTop).length
  const targets: Record<string, number> = {
    ArrowDown: at + perLine,
    ArrowUp: at - perLine,
    Home: 0,
    End: rows.length - 1,
    ...(perLine > 1 && { ArrowRight: at + 1, ArrowLeft: at - 1 }),
  }
  return rows[targets[key] ?? -1]
}

interface RowOptions {
  record: ListedRecord
  /** Tab stops at the first row only; the arrows reach the rest. */
  first: boolean
  actions: RecordActions
  selection?: Selection
  expand?(expanded: boolean): void
}

/** The props that let a row or a card be clicked, and reached, opened and selected by keys. */
export function useRow({ record, first, actions, selection, expand }: RowOptions) {
  const navigate = useNavigate()
  const link = animalLinkOf(record)
  const { id } = record

  // A frame later, as the shell scrolls each new page to its top.
  useEffect(() => {
    if (leftList.rowId !== id) return
    const frame = requestAnimationFrame(() => {
      leftList.rowId = null
      document.querySelector<HTMLElement>(`[data-row="${id}"]`)?.focus()
    })
    return () => cancelAnimationFrame(frame)
  }, [id])

  function open(to: string): void {
    leftList.rowId = id
    void navigate(to)
  }

  return {
    'data-row': id,
    'data-opens': link ? true : undefined,
    tabIndex: first ? 0 : -1,
    onClick({ target, currentTarget }: MouseEvent<HTMLElement>) {
      if (!link || !(target instanceof Element)) return
      if (target.closest('[data-animal]')) leftList.rowId = id
      const selectsText = getSelection()?.containsNode(currentTarget, true) && !getSelection()?.isCollapsed
      if (!target.closest(CONTROLS) && !selectsText) open(link)
    },
    onKeyDown(event: KeyboardEvent<HTMLElement>) {
      const { key, target, currentTarget } = event
      if (event.altKey || event.ctrlKey || event.metaKey) return
      const next = rowAfterKey(currentTarget, key)
      if (next) next.focus()
      else if (expand && (key === 'ArrowRight' || key === 'ArrowLeft')) expand(key === 'ArrowRight')
      else if (target !== currentTarget) return
      else if (key === 'Enter' && link) open(link)
      else if (key === 'Enter') actions.view(record)
      else if (key === ' ') selection?.set([record], !selection.has(record))
      else return
      event.preventDefault()
    },
  }
}
