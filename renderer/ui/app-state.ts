import { replaceEqualDeep } from '@tanstack/react-query'
import { useSyncExternalStore } from 'react'
import type { SessionUser } from '../../electron/domain/session/user.ts'
import type { AppState } from '../../preload/app-state.ts'

type Listener = (state: AppState, previous: AppState) => void

const listeners = new Set<Listener>()
let current: AppState | undefined

export async function loadAppState(): Promise<void> {
  window.bionabio.on('app.state', (told) => {
    const previous = current ?? told
    // The parts that are the same stay the same objects, so that what reads only them is not drawn again.
    const state = (current = replaceEqualDeep(previous, told))
    for (const listener of [...listeners]) listener(state, previous)
  })
  const reply = await window.bionabio.invoke('app.state', undefined)
  if (reply.ok) current ??= reply.value
}

export function appState(): AppState {
  if (!current) throw new Error('The state of the app was read before it was loaded')
  return current
}

export function onAppState(listener: Listener): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

export function useAppState(): AppState {
  return useSyncExternalStore(onAppState, appState)
}

/** For a component that is costly to draw, and needs one part of the state. */
export function useAppStatePart<Part>(select: (state: AppState) => Part): Part {
  return useSyncExternalStore(onAppState, () => select(appState()))
}

export function useSession(): {
  user: SessionUser | null
  isAdmin: boolean
  isResearcher: boolean
  locked: boolean
} {
  const { user, locked } = useAppStatePart(({ session }) => session)
  return {
    user,
    locked,
    isAdmin: user?.is_staff ?? false,
    isResearcher: user?.profile.is_researcher ?? false,
  }
}

/** Whether the server offers an extra. Always false on a base server. */
export function useCapability(name: string): boolean {
  return useAppStatePart(({ connection }) => connection.capabilities.includes(name))
}

/** Whether the database in use is a field copy. */
export function useOnCopy(): boolean {
  return useAppStatePart(({ connection }) => connection.mode === 'field')
}
