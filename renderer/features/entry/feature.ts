import { lazy } from 'react'
import { ENTRY_GRID_LINK } from '../../ui/deposit-links.ts'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: ENTRY_GRID_LINK,
      title: 'Entrada em grade',
      capability: 'entry',
      component: lazy(() => import('./entry-page.tsx')),
    },
  ],
} satisfies Feature
