import { IconChartBar } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

const capability = 'surveillance'

export default {
  routes: [
    {
      path: '/painel',
      title: 'Painel de vigilância',
      capability,
      component: lazy(() => import('./surveillance-page.tsx')),
    },
    {
      path: '/painel/prevalencia',
      title: 'Prevalência',
      capability: 'prevalence',
      component: lazy(() => import('./prevalence-page.tsx')),
    },
  ],
  nav: [{ label: 'Painel', to: '/painel', icon: IconChartBar, capability, order: 50 }],
} satisfies Feature
