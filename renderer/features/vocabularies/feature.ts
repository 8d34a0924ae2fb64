import { IconListDetails } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  adminSections: [
    {
      id: 'vocabularios',
      label: 'Vocabulários',
      icon: IconListDetails,
      order: 20,
      capability: 'vocabularies',
      component: lazy(() => import('./vocabularies-section.tsx')),
    },
  ],
} satisfies Feature
