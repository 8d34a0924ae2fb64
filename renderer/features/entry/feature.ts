import { IconTable } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

const page = { path: '/grade', title: 'Entrada em grade', capability: 'entry' }

export default {
  routes: [{ ...page, component: lazy(() => import('./entry-page.tsx')) }],
  nav: [{ label: page.title, to: page.path, icon: IconTable, capability: page.capability, order: 25 }],
} satisfies Feature
