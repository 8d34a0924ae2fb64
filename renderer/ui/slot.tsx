import { createContext, Suspense, use } from 'react'
import { useAppState } from './app-state.ts'
import { declared, hasRole, isOffered, type Feature, type Gate, type Role } from './feature.ts'

/** Every feature. The app provides them, so that one feature can show the others' pieces without importing them. */
export const Features = createContext<readonly Feature[]>([])

const DEFAULT_ACCESS: Partial<Record<keyof Feature, Role>> = {
  adminSections: 'admin',
  recoveryActions: 'public',
  loginLinks: 'public',
}

/** What the features put in a slot of the shell, for this person on this server. */
export function useSlot<Name extends keyof Feature>(slot: Name) {
  const state = useAppState()
  const confined = state.session.user?.must_change_password ?? false
  const features = use(Features)
  // A field copy is administered at its lab.
  if (slot === 'adminSections' && state.connection.mode === 'field') return []
  return declared(features, slot).filter((item: Gate) => {
    const access = item.access ?? DEFAULT_ACCESS[slot] ?? 'user'
    return hasRole(state, access) && isOffered(item, state) && (access === 'public' || !confined)
  })
}

type WidgetSlot =
  'headerWidgets' | 'footerWidgets' | 'banners' | 'background' | 'recoveryActions' | 'loginLinks'

export function Slot({ name }: { name: WidgetSlot }) {
  const all = declared(use(Features), name)
  return useSlot(name).map((widget) => (
    <Suspense key={all.indexOf(widget)}>
      <widget.component />
    </Suspense>
  ))
}
