import { IconNetwork } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  adminSections: [
    {
      id: 'rede',
      label: 'Compartilhar na rede',
      icon: IconNetwork,
      when: ({ connection }) => connection.mode !== 'remote',
      order: 75,
      component: lazy(() => import('./sharing-section.tsx')),
    },
  ],
  banners: [
    {
      access: 'public',
      when: ({ sharing }) => sharing.movedAt !== null,
      component: lazy(() => import('./moved-banner.tsx')),
    },
    {
      access: 'admin',
      when: ({ sharing }) => sharing.failure !== null,
      component: lazy(() => import('./failure-banner.tsx')),
    },
  ],
} satisfies Feature
