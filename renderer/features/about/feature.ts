import { lazy } from 'react'
import type { Feature } from '../../app/feature.ts'

export default {
  routes: [
    { path: '/sobre', title: 'Sobre', access: 'public', component: lazy(() => import('./about-page.tsx')) },
  ],
} satisfies Feature
