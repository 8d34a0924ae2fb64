import { IconHistory } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/atividade',
      title: 'Atividade',
      capability: 'changes',
      component: lazy(() => import('./activity-page.tsx')),
    },
  ],
  userMenu: [{ label: 'Atividade', to: '/atividade', icon: IconHistory, capability: 'changes', order: 10 }],
} satisfies Feature
