import { createContext, use, useEffect, useEffectEvent, useRef, useState } from 'react'
import type { z } from 'zod'
import { notifyWarning } from '../notify.tsx'
import { useUnsaved } from '../use-unsaved.ts'
import { dropDraft, keepDraft, useWorkstation, wantDraft, wantedDraft } from './workstation-store.ts'

/** The address that leads back to the forms inside it. */
export const DraftLink = createContext('/hospedeiro')

interface Options<S extends z.ZodType> {
  slot: string
  title: string
  schema: S
  /** What to keep; null while there is nothing unsaved. */
  data: z.output<S> | null
  onResume(data: z.output<S>): void
}

export interface FormDraft {
  slot: string
  id: string
  /** Forgets the draft at once, for a form that is about to leave the screen. */
  drop(): void
}

/**
 * Keeps a form's unsaved state on the workstation at every change. Each opening of a form has its own draft, so that
 * typing in a fresh form never overwrites one that was left behind.
 */
export function useFormDraft<S extends z.ZodType>({
  slot,
  title,
  schema,
  data,
  onResume,
}: Options<S>): FormDraft {
  const link = use(DraftLink)
  const [id, setId] = useState<string>(() => crypto.randomUUID())
  const ready = useWorkstation((state) => state.ready)
  const wanted = useWorkstation((state) =>
    wantedDraft(state)?.slot === slot ? wantedDraft(state) : undefined,
  )
  const dropped = useRef<string | null>(null)
  const text = JSON.stringify(data)
  useUnsaved(data !== null)

  useEffect(() => {
    if (text === 'null') dropDraft(id)
    else if (ready && text !== dropped.current) keepDraft({ id, slot, title, link, data: JSON.parse(text) })
  }, [id, slot, title, link, text, ready])

  const resume = useEffectEvent((draftId: string, stored: unknown) => {
    wantDraft(null)
    const parsed = schema.safeParse(stored)
    if (!parsed.success)
      return notifyWarning('Este rascunho é de outra versão do aplicativo e não pôde ser aberto.')
    setId(draftId)
    onResume(parsed.data)
  })
  useEffect(() => {
    if (wanted) resume(wanted.id, wanted.data)
  }, [wanted])

  return {
    slot,
    id,
    drop() {
      dropped.current = text
      dropDraft(id)
    },
  }
}
