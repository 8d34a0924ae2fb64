import { useAppState } from '../ui/app-state.ts'
import { hasRole, isOffered, type Feature, type Gate, type Role } from './feature.ts'

type Item<Slot extends keyof Feature> = NonNullable<Feature[Slot]>[number]

const features = Object.values(
  import.meta.glob<Feature>('../features/*/feature.{ts,tsx}', { eager: true, import: 'default' }),
)

const DEFAULT_ACCESS: Partial<Record<keyof Feature, Role>> = {
  adminSections: 'admin',
  recoveryActions: 'public',
  loginLinks: 'public',
}

export function declared<Slot extends keyof Feature>(slot: Slot): Item<Slot>[] {
  return features
    .flatMap((feature): Item<Slot>[] => feature[slot] ?? [])
    .sort((a: Gate, b: Gate) => (a.order ?? 50) - (b.order ?? 50))
}

/** What the features put in a slot of the shell, for this person on this server. */
export function useSlot<Slot extends keyof Feature>(slot: Slot): Item<Slot>[] {
  const state = useAppState()
  const confined = state.session.user?.must_change_password ?? false
  return declared(slot).filter((item: Gate) => {
    const access = item.access ?? DEFAULT_ACCESS[slot] ?? 'user'
    return hasRole(state, access) && isOffered(item, state) && (access === 'public' || !confined)
  })
}
