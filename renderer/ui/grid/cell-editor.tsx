import { Popover, Text } from '@mantine/core'
import { type KeyboardEvent, useId, useMemo, useState } from 'react'
import { appState } from '../app-state.ts'
import classes from './grid.module.css'
import type { GridColumn, GridRow } from './model.ts'

interface CellEditorProps {
  column: GridColumn
  row: GridRow
  /** Opened by typing: what was there is replaced, and the side arrows leave the cell. */
  replacing: boolean
  onType: (text: string) => void
  onCommit: (text: string, event?: KeyboardEvent) => void
  onLeave: () => void
}

export function CellEditor({ column, row, replacing, onType, onCommit, onLeave }: CellEditorProps) {
  const text = row.cells[column.key] ?? ''
  const listId = useId()
  const [typed, setTyped] = useState(false)
  const [picked, setPicked] = useState<number | null>(null)
  const completion = useMemo(() => column.complete?.(text, row), [column, text, row])
  const options = completion?.options ?? []
  const certain = typed && completion?.certain === true
  const chosen = picked ?? (certain ? 0 : -1)

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event
    if (key === 'Escape') return
    event.stopPropagation()
    if (event.nativeEvent.isComposing) return
    const step = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0
    if (step !== 0 && options.length > (certain ? 1 : 0)) {
      event.preventDefault()
      setPicked(Math.max(0, Math.min(chosen + step, options.length - 1)))
    } else if (key === 'Enter' || key === 'Tab' || step !== 0 || (replacing && key.startsWith('Arrow'))) {
      event.preventDefault()
      onCommit(options[chosen]?.text ?? text, event)
    }
  }

  const input = (
    <textarea
      className={classes.editor}
      aria-label={column.label}
      aria-controls={options.length > 0 ? listId : undefined}
      aria-activedescendant={options[chosen] ? `${listId}-${chosen}` : undefined}
      data-scan-field
      data-mantine-stop-propagation="true"
      rows={1}
      wrap="off"
      spellCheck={false}
      autoFocus
      value={text}
      onFocus={({ target }) => target.setSelectionRange(replacing && !typed ? 0 : text.length, text.length)}
      onChange={({ target }) => {
        setTyped(true)
        setPicked(null)
        onType(target.value)
      }}
      onKeyDown={onKeyDown}
      onBlur={({ target }) => {
        // Another window or the lock screen only borrows the focus: typing goes on where it stopped.
        if (document.activeElement !== target && !appState().session.locked) onLeave()
      }}
    />
  )
  return (
    <>
      {input}
      {options.length > 0 && (
        <Popover opened position="bottom-start" offset={2} shadow="md" withRoles={false} hideDetached={false}>
          <Popover.Target>
            <span className={classes.anchor} />
          </Popover.Target>
          <Popover.Dropdown p={4}>
            <div id={listId} role="listbox" aria-label={column.label} className={classes.options}>
              {options.map((option, at) => (
                <div
                  key={option.text}
                  id={`${listId}-${at}`}
                  ref={at === chosen ? (element) => element?.scrollIntoView({ block: 'nearest' }) : undefined}
                  role="option"
                  aria-selected={at === chosen}
                  onMouseDown={(event) => {
                    event.preventDefault()
                    onCommit(option.text)
                  }}
                >
                  {option.text}
                  {option.detail && (
                    <Text span inherit c="dimmed" ml="xs">
                      {option.detail}
                    </Text>
                  )}
                </div>
              ))}
            </div>
          </Popover.Dropdown>
        </Popover>
      )}
    </>
  )
}
