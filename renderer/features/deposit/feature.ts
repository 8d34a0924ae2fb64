import { IconTestPipe } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    { path: '/hospedeiro', title: 'Depósito', component: lazy(() => import('./deposit-page.tsx')) },
    {
      path: '/corrida',
      title: 'Corrida de testes',
      capability: 'deposit',
      component: lazy(() => import('../diagnoses/test-run-page.tsx')),
    },
  ],
  nav: [{ label: 'Depósito', to: '/hospedeiro', icon: IconTestPipe, order: 20 }],
} satisfies Feature
