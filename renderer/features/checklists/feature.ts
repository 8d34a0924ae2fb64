import { IconListDetails } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  adminSections: [
    {
      id: 'taxonomia',
      label: 'Listas taxonômicas',
      icon: IconListDetails,
      access: 'admin',
      capability: 'checklists',
      component: lazy(() => import('./checklists-section.tsx')),
    },
  ],
} satisfies Feature
