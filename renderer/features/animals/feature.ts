import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/animal/:uuid',
      title: 'Animal',
      capability: 'animals',
      component: lazy(() => import('./animal-page.tsx')),
    },
  ],
} satisfies Feature
