import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    { path: '/sobre', title: 'Sobre', access: 'public', component: lazy(() => import('./about-page.tsx')) },
  ],
} satisfies Feature
