import { IconTent } from '@tabler/icons-react'
import { lazy } from 'react'
import { hasUnsent } from '../../../electron/domain/field/unsent.ts'
import type { AppState } from '../../../preload/app-state.ts'
import type { Feature } from '../../ui/feature.ts'

const onCopy = ({ connection }: AppState) => connection.mode === 'field'
const keepsCopy = (state: AppState) => state.field !== null && !onCopy(state)

export default {
  routes: [
    {
      path: '/campo',
      title: 'Trabalho de campo',
      capability: 'sync',
      component: lazy(() => import('./field-page.tsx')),
    },
    {
      path: '/campo/divergencias',
      title: 'Divergências',
      capability: 'sync',
      component: lazy(() => import('./disputes-page.tsx')),
    },
  ],
  userMenu: [{ label: 'Trabalho de campo', to: '/campo', icon: IconTent, capability: 'sync', order: 11 }],
  banners: [
    { access: 'public', when: onCopy, order: 1, component: lazy(() => import('./copy-banner.tsx')) },
    {
      access: 'public',
      // With the lab out of reach, the copy is the only way to work.
      when: (state) =>
        keepsCopy(state) &&
        (hasUnsent(state.field?.unsent ?? null) || state.connection.status === 'unreachable'),
      order: 1,
      component: lazy(() => import('./kept-banner.tsx')),
    },
    {
      capability: 'sync',
      // The example's dispute is not worth a line on every page.
      when: (state) => !onCopy(state) && state.connection.mode !== 'example',
      component: lazy(() => import('./disputes-banner.tsx')),
    },
  ],
  recoveryActions: [{ when: onCopy, order: 90, component: lazy(() => import('./recovery-buttons.tsx')) }],
} satisfies Feature
