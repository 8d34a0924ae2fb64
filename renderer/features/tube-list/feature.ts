import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/armazenamento/tubos',
      title: 'Tubos',
      capability: 'inventory',
      component: lazy(() => import('./tube-list-page.tsx')),
    },
  ],
} satisfies Feature
