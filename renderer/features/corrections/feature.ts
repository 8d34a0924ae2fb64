import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/corrigir',
      title: 'Corrigir em grade',
      capability: 'changes',
      component: lazy(() => import('./correction-page.tsx')),
    },
  ],
} satisfies Feature
