import { useEffect, useSyncExternalStore } from 'react'
import { z } from 'zod'
import { type TypedForm, typedFormSchema } from '../../../electron/domain/deposit/drafts.ts'
import { userKey } from '../../../electron/domain/session/user.ts'
import { onAppState } from '../app-state.ts'
import { call } from '../call.ts'
import { notifyError } from '../notify.tsx'

const KEY = 'deposit.forms'

const draftSchema = z.object({
  id: z.string(),
  /** Names the form that it was typed in, such as the aliquots of one sample. */
  slot: z.string(),
  title: z.string(),
  /** Where that form is. */
  link: z.string(),
  savedAt: z.string(),
  data: z.unknown(),
})

export type WorkstationDraft = z.infer<typeof draftSchema>

const storedSchema = z.object({
  drafts: z.array(draftSchema).catch([]),
  /** The values of the last save of each entity that are worth repeating. */
  last: z.record(z.string(), typedFormSchema).catch({}),
})

interface State extends z.infer<typeof storedSchema> {
  ready: boolean
  /** The draft that its form must take up as soon as it is on screen. */
  wanted: string | null
}

const EMPTY: State = { drafts: [], last: {}, ready: false, wanted: null }
const listeners = new Set<() => void>()
let state = EMPTY
let loading: Promise<void> | null = null

function set(change: Partial<State>): void {
  state = { ...state, ...change }
  for (const listener of listeners) listener()
}

function persist(change: Partial<State>): void {
  if (!state.ready) return
  set(change)
  call('workstationDrafts.write', { key: KEY, value: { drafts: state.drafts, last: state.last } }).catch(
    notifyError,
  )
}

function load(): void {
  const mine: Promise<void> = (loading ??= call('workstationDrafts.read', { key: KEY }).then(
    (value) => {
      if (loading === mine) set({ ...storedSchema.safeParse(value).data, ready: true })
    },
    (error: unknown) => {
      loading = null
      notifyError(error, 'Erro ao ler os rascunhos')
    },
  ))
}

onAppState(({ session: { user } }, { session: { user: before } }) => {
  if ((user && userKey(user)) === (before && userKey(before))) return
  loading = null
  set(EMPTY)
})

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

/** A part of what the signed-in person left unsaved on this workstation. `select` must return a stable value. */
export function useWorkstation<T>(select: (state: State) => T): T {
  useEffect(load, [])
  return useSyncExternalStore(subscribe, () => select(state))
}

export function wantedDraft({ drafts, wanted }: State = state): WorkstationDraft | undefined {
  return drafts.find((draft) => draft.id === wanted)
}

export function keepDraft(draft: Omit<WorkstationDraft, 'savedAt'>): void {
  const others = state.drafts.filter(({ id }) => id !== draft.id)
  persist({ drafts: [{ ...draft, savedAt: new Date().toISOString() }, ...others] })
}

export function dropDraft(id: string): void {
  if (state.drafts.some((draft) => draft.id === id))
    persist({ drafts: state.drafts.filter((draft) => draft.id !== id) })
}

export function wantDraft(id: string | null): void {
  set({ wanted: id })
}

export function rememberLast(entity: string, form: TypedForm): void {
  persist({ last: { ...state.last, [entity]: form } })
}
