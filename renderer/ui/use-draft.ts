import { useCallback, useEffect, useState } from 'react'
import type { z } from 'zod'
import { call } from './call.ts'
import { notifyError } from './notify.tsx'

export interface Draft<T> {
  /** False until the stored draft has been read; mount the form after that. */
  ready: boolean
  /** The draft found on mounting. Null if there was none, or if it no longer fits the schema. */
  initial: T | null
  /** Cheap enough to call on every change. */
  save(value: T): void
  discard(): void
}

/** What the signed-in person has typed and not saved, kept on this workstation for that person alone. */
export function useDraft<S extends z.ZodType>(key: string, schema: S): Draft<z.output<S>> {
  const [stored, setStored] = useState<{ key: string; value: unknown } | null>(null)
  const [parsed, setParsed] = useState<{ from: typeof stored; value: z.output<S> | null }>({
    from: null,
    value: null,
  })
  if (parsed.from !== stored) setParsed({ from: stored, value: schema.safeParse(stored?.value).data ?? null })

  useEffect(() => {
    let wanted = true
    void call('workstationDrafts.read', { key })
      .catch(() => null)
      .then((value) => wanted && setStored({ key, value }))
    return () => {
      wanted = false
    }
  }, [key])

  const save = useCallback(
    (value: unknown) => {
      call('workstationDrafts.write', { key, value }).catch((error: unknown) => notifyError(error))
    },
    [key],
  )
  const discard = useCallback(() => save(null), [save])
  const ready = stored?.key === key
  return { ready, initial: ready ? parsed.value : null, save, discard }
}
