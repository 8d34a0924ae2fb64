import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'
import { NEW_POOLS, POOLS } from '../../ui/pool-links.ts'

const capability = 'pools'

export default {
  routes: [
    { path: POOLS, title: 'Pools', capability, component: lazy(() => import('./pools-page.tsx')) },
    { path: NEW_POOLS, title: 'Montar pools', capability, component: lazy(() => import('./new-page.tsx')) },
    { path: '/pools/:code', title: 'Pool', capability, component: lazy(() => import('./pool-page.tsx')) },
  ],
} satisfies Feature
