import type { ComponentType } from 'react'
import type { AppState } from '../../preload/app-state.ts'

export type Role = 'public' | 'user' | 'researcher' | 'admin'

/** Who gets a piece of the interface. With no `access`, signed-in people do. */
export interface Gate {
  access?: Role
  /** Hidden unless the server offers this extra. */
  capability?: string
  when?: (state: AppState) => boolean
  /** Lower comes first; 50 by default. */
  order?: number
}

export type Icon = ComponentType<{ size?: number; stroke?: number }>

export interface Widget extends Gate {
  /** Wrap anything sizeable in `React.lazy`. */
  component: ComponentType
}

export interface FeatureRoute extends Widget {
  path: string
  /** For the window's title bar. */
  title: string
}

export interface NavItem extends Gate {
  label: string
  to: string
  /** Other pages that are reached through it. */
  also?: string[]
  icon?: Icon
}

export interface UserMenuItem extends Gate {
  label: string
  icon?: Icon
  to?: string
  /** Mounted when the item is chosen; it renders its own open modal. */
  dialog?: ComponentType<{ onClose: () => void }>
}

export interface Section extends Widget {
  id: string
  label: string
  icon?: Icon
}

/** What a feature adds to the shell: the default export of `features/<name>/feature.ts(x)`. */
export interface Feature {
  routes?: FeatureRoute[]
  nav?: NavItem[]
  userMenu?: UserMenuItem[]
  headerWidgets?: Widget[]
  footerWidgets?: Widget[]
  /** Full-width notices under the header. */
  banners?: Widget[]
  /** Pages of `/administracao/<id>`, for administrators only. */
  adminSections?: Section[]
  settingsSections?: Section[]
  /** Mounted on every page. */
  background?: Widget[]
  /** Offered when the embedded database cannot be opened. Nobody is signed in then. */
  recoveryActions?: Widget[]
  /** At the foot of the sign-in card. */
  loginLinks?: Widget[]
}

export function hasRole({ session: { user } }: AppState, role: Role): boolean {
  if (role === 'public') return true
  if (!user) return false
  if (role === 'admin') return user.is_staff
  return role === 'user' || user.profile.is_researcher
}

export function isOffered({ capability, when }: Gate, state: AppState): boolean {
  return (!capability || state.connection.capabilities.includes(capability)) && (when?.(state) ?? true)
}

type Item<Slot extends keyof Feature> = NonNullable<Feature[Slot]>[number]

/** All that the features put in a slot, in order. */
export function declared<Slot extends keyof Feature>(features: readonly Feature[], slot: Slot): Item<Slot>[] {
  return features
    .flatMap((feature): Item<Slot>[] => feature[slot] ?? [])
    .sort((a: Gate, b: Gate) => (a.order ?? 50) - (b.order ?? 50))
}
