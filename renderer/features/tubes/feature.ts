import { IconSnowflake } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/armazenamento',
      title: 'Armazenamento',
      capability: 'storage',
      component: lazy(() => import('./tubes-page.tsx')),
    },
    {
      path: '/armazenamento/bancada',
      title: 'Bancada',
      capability: 'storage',
      component: lazy(() => import('./bench-page.tsx')),
    },
  ],
  nav: [
    { label: 'Armazenamento', to: '/armazenamento', icon: IconSnowflake, capability: 'storage', order: 40 },
  ],
} satisfies Feature
