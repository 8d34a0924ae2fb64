import { IconMicroscope } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/laboratorios',
      title: 'Laboratórios',
      access: 'public',
      component: lazy(() => import('./finder-page.tsx')),
    },
  ],
  nav: [{ label: 'Laboratórios', to: '/laboratorios', icon: IconMicroscope, order: 30 }],
  adminSections: [
    {
      id: 'laboratorios',
      label: 'Laboratórios',
      icon: IconMicroscope,
      order: 60,
      capability: 'laboratory-admin',
      component: lazy(() => import('./laboratories-section.tsx')),
    },
  ],
} satisfies Feature
