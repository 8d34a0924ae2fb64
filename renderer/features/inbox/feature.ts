import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'
import { InboxButton } from './inbox-button.tsx'

export default {
  routes: [
    {
      path: '/mensagens',
      title: 'Caixa de entrada',
      capability: 'inbox',
      component: lazy(() => import('./inbox-page.tsx')),
    },
  ],
  headerWidgets: [{ capability: 'inbox', order: 90, component: InboxButton }],
} satisfies Feature
