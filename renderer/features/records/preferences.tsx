import { createContext, type ReactNode, use, useMemo, useState } from 'react'
import { z } from 'zod'
import { useDraft } from '../../ui/use-draft.ts'

const preferencesSchema = z.object({
  /** Only the columns that the person turned on or off, so that one added later starts at its default. */
  columns: z.record(z.string(), z.boolean()).catch({}),
  /** `query` is the list's address, after its question mark. */
  filters: z.array(z.object({ name: z.string(), query: z.string() })).catch([]),
})

type Stored = z.infer<typeof preferencesSchema>

interface Preferences extends Stored {
  ready: boolean
  set(changes: Partial<Stored>): void
}

const NONE: Stored = { columns: {}, filters: [] }

const Context = createContext<Preferences>({ ...NONE, ready: false, set: () => undefined })

/** A person's columns and saved filters. They are kept with that person's drafts, which nobody else is shown. */
export function ListPreferences({ children }: { children: ReactNode }) {
  const { ready, initial, save } = useDraft('records.preferences', preferencesSchema)
  const [changed, setChanged] = useState<Stored | null>(null)
  const stored = changed ?? initial ?? NONE
  const preferences = useMemo(
    () => ({
      ...stored,
      ready,
      set(changes: Partial<Stored>) {
        if (!ready) return
        setChanged({ ...stored, ...changes })
        save({ ...stored, ...changes })
      },
    }),
    [stored, ready, save],
  )
  return <Context value={preferences}>{children}</Context>
}

export function usePreferences(): Preferences {
  return use(Context)
}
