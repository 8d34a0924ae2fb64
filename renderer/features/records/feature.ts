import { IconDatabase } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../app/feature.ts'

export default {
  routes: [
    { path: '/registros', title: 'Meus Registros', component: lazy(() => import('./records-page.tsx')) },
  ],
  nav: [{ label: 'Banco de Amostras', to: '/registros', icon: IconDatabase, order: 10 }],
} satisfies Feature
