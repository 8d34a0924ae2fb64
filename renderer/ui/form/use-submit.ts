import { useEffect, useRef, useState } from 'react'
import { AppError, isConnectionError } from '../../../electron/domain/app-error.ts'
import { onAppState } from '../app-state.ts'
import { fieldErrors } from '../field-errors.ts'

const SAVE_AGAIN = 'A conexão voltou. Salve de novo.'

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

  // 'Ligue o computador' must not outlast the outage. The failure itself stays, since a new one would take the focus.
  const [outlived, setOutlived] = useState<AppError | null>(null)
  useEffect(() => {
    if (!isConnectionError(failure)) return
    return onAppState(({ connection }, previous) => {
      if (connection.status !== previous.connection.status)
        setOutlived(connection.status === 'ready' ? failure : null)
    })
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

  return {
    ref,
    saving,
    failure: failure && failure === outlived ? failure.withMessage(SAVE_AGAIN) : failure,
    run,
  }
}

export type Submit = ReturnType<typeof useSubmit>
