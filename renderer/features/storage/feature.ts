import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/armazenamento/freezers',
      title: 'Freezers',
      capability: 'inventory',
      component: lazy(() => import('./freezers-page.tsx')),
    },
    {
      path: '/armazenamento/conferencia',
      title: 'Conferência da caixa',
      capability: 'inventory',
      component: lazy(() => import('./inventory-page.tsx')),
    },
  ],
} satisfies Feature
