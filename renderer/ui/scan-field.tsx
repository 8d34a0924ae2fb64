import { TextInput, type TextInputProps } from '@mantine/core'
import { IconScan } from '@tabler/icons-react'
import { type RefObject, useEffect, useEffectEvent, useRef } from 'react'
import { flushSync } from 'react-dom'
import { deliverBoxScan, isCovered, isTextField, keepChoice, useScan } from './use-scan.ts'

const OUR_CODE = /(?:BIONABIO|POOL)-[A-Z0-9]+-\d{6}\S*$/i
/** After this pause a native list starts its search afresh. */
const LIST_SEARCH_MS = 1000

/** Takes out of another field one of our codes that was scanned into it. */
function cutCode(input: HTMLInputElement): string | undefined {
  const end = input.selectionEnd ?? input.value.length
  const [code] = OUR_CODE.exec(input.value.slice(0, end)) ?? []
  if (!code) return undefined
  input.setSelectionRange(end - code.length, end)
  // The one way to edit a field that keeps its undo history and tells React.
  document.execCommand('delete')
  return code
}

interface ScanFieldProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: string
  onChange(typed: string): void
  onScan(code: string): void
  ref?: RefObject<HTMLInputElement | null>
}

/**
 * Where a screen expects scans. Keys typed outside any field come here, and wait in view for their Enter or Tab, so a
 * scanner of any speed works and nothing is lost unseen.
 */
export function ScanField({ value, onChange, onScan, ref, ...input }: ScanFieldProps) {
  const own = useRef<HTMLInputElement>(null)
  const field = ref ?? own
  const inList = useRef<{ list: Element; keys: string; at: number; restore(): void }>(null)
  useScan(onScan)

  /** In a list, letters choose an option. They are a code's once they hold a digit and spell no option. */
  function watchList(list: HTMLSelectElement, event: KeyboardEvent): void {
    const earlier = inList.current
    const goesOn = earlier?.list === list && event.timeStamp - earlier.at < LIST_SEARCH_MS
    const { keys, restore } = goesOn ? earlier : { keys: '', restore: keepChoice(list) }
    const typed = keys + event.key
    inList.current = { list, keys: typed, at: event.timeStamp, restore }
    const isOption = [...list.options].some(({ text }) => text.toLowerCase().startsWith(typed.toLowerCase()))
    if (isOption || !/\d/.test(typed)) return
    event.preventDefault()
    inList.current = null
    restore()
    flushSync(() => onChange(value + typed))
    field.current?.focus()
  }

  const gather = useEffectEvent((event: KeyboardEvent) => {
    const { key, target } = event
    if (target === field.current || event.ctrlKey || event.metaKey || isCovered()) return
    if (isTextField(target)) {
      const code = (key === 'Enter' || key === 'Tab') && target instanceof HTMLInputElement && cutCode(target)
      if (!code) return
      event.preventDefault()
      event.stopImmediatePropagation()
      if (!deliverBoxScan(code)) onScan(code)
    } else if (key.length === 1) {
      if (target instanceof HTMLSelectElement) watchList(target, event)
      // A space presses the button that has the focus.
      else if (key !== ' ') field.current?.focus()
    }
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => gather(event)
    window.addEventListener('keydown', listener, true)
    return () => window.removeEventListener('keydown', listener, true)
  }, [])

  return (
    <TextInput
      ref={field}
      leftSection={<IconScan size={16} />}
      data-scan-field
      {...input}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
      onKeyDown={(event) => {
        const code = event.currentTarget.value.trim()
        const ends = event.key === 'Enter' ? !event.ctrlKey : event.key === 'Tab' && code !== ''
        if (!ends) return
        event.preventDefault()
        onChange('')
        if (code && !deliverBoxScan(code)) onScan(code)
      }}
    />
  )
}
