import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

const capability = 'pools'

export default {
  routes: [
    { path: '/pools', title: 'Pools', capability, component: lazy(() => import('./pools-page.tsx')) },
    {
      path: '/pools/novos',
      title: 'Montar pools',
      capability,
      component: lazy(() => import('./new-page.tsx')),
    },
    { path: '/pools/:code', title: 'Pool', capability, component: lazy(() => import('./pool-page.tsx')) },
  ],
} satisfies Feature
