import { useDebouncedValue } from '@mantine/hooks'
import { useEffect, useRef, useState } from 'react'
import type { NameMatch } from '../../../electron/domain/taxonomy/schemas.ts'

interface Options<M> {
  value: string | null | undefined
  limits: { minLength: number; debounceMs: number }
  check: (name: string) => Promise<M>
  /** Called only if the field still holds the name that was checked. */
  onChecked: (match: M) => void
}

/**
 * When to search and when to check a name. Only what a person types is searched or checked: a stored or restored value
 * is never touched.
 */
export function useNameSearch<M extends NameMatch>({ value, limits, check, onChecked }: Options<M>) {
  const text = (value ?? '').trim()
  const [typed, setTyped] = useState('')
  const [checked, setChecked] = useState<M>()
  const [query] = useDebouncedValue(typed, limits.debounceMs)
  const unchecked = useRef(false)
  const latest = useRef({ text, onChecked })
  useEffect(() => {
    latest.current = { text, onChecked }
  })

  async function checkName(name: string) {
    unchecked.current = false
    // The check only advises, so a server that cannot answer it stops nobody.
    const match = await check(name).catch(() => undefined)
    if (!match || latest.current.text !== name) return
    setChecked(match)
    latest.current.onChecked(match)
  }

  const active = typed === text && text.length >= limits.minLength
  return {
    text,
    query,
    /** Whether the field holds enough typed text to search for. */
    active,
    /** Whether the debounce has caught up with it. */
    ready: active && query === typed,
    match: checked?.name === text.replace(/\s+/g, ' ') ? checked : undefined,
    checkName,
    onType(next: string) {
      unchecked.current = true
      setTyped(next.trim())
    },
    onPick() {
      unchecked.current = false
      setTyped('')
    },
    onSettle() {
      if (unchecked.current && text !== '') void checkName(text)
    },
  }
}
