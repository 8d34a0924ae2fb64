import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    { path: '/', title: 'Início', access: 'public', component: lazy(() => import('./home-page.tsx')) },
  ],
} satisfies Feature
