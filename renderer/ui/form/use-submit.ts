import { useEffect, useRef, useState } from 'react'
import { AppError } from '../../../electron/domain/app-error.ts'
import { fieldErrors } from '../field-errors.ts'

/** Focuses the input of a field, or else the first one that is marked as wrong. */
export function focusField(root: HTMLElement | null, name?: string): void {
  const input = root?.querySelector<HTMLElement>(
    name ? `[data-path="${CSS.escape(name)}"]:not(:disabled)` : '[aria-invalid="true"]:not(:disabled)',
  )
  const target = input ?? root?.querySelector<HTMLElement>('[data-failure]')
  target?.focus({ preventScroll: true })
  target?.scrollIntoView({ block: 'center' })
}

/** Runs one save at a time. A failure marks its fields and moves the focus to the first of them. */
export function useSubmit(setErrors: (errors: Record<string, string>) => void) {
  const ref = useRef<HTMLFormElement>(null)
  const running = useRef(false)
  const [saving, setSaving] = useState(false)
  const [failure, setFailure] = useState<AppError | null>(null)

  useEffect(() => {
    if (failure) focusField(ref.current)
  }, [failure])

  /** Resolves to whether the work was done. Work that the person called off resolves to false. */
  async function run(work: () => Promise<unknown>): Promise<boolean> {
    if (running.current) return false
    running.current = true
    setSaving(true)
    setFailure(null)
    try {
      return (await work()) !== false
    } catch (error) {
      if (!(error instanceof AppError)) throw error
      setErrors(fieldErrors(error))
      setFailure(error)
      return false
    } finally {
      running.current = false
      setSaving(false)
    }
  }

  return { ref, saving, failure, run }
}

export type Submit = ReturnType<typeof useSubmit>
