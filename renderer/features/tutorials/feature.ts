import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/tutoriais',
      title: 'Guias e Apoio',
      access: 'public',
      component: lazy(() => import('./tutorials-page.tsx')),
    },
    {
      path: '/tutoriais/:slug',
      title: 'Guias e Apoio',
      access: 'public',
      component: lazy(() => import('./guide-page.tsx')),
    },
  ],
} satisfies Feature
