import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

const capability = 'packages'

export default {
  routes: [
    {
      path: '/remessas/recebidas',
      title: 'Remessas recebidas',
      capability,
      component: lazy(() => import('./packages-page.tsx')),
    },
    {
      path: '/remessas/recebidas/:uuid',
      title: 'Remessa recebida',
      capability,
      component: lazy(() => import('./package-page.tsx')),
    },
  ],
} satisfies Feature
