import { IconVirus } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  adminSections: [
    {
      id: 'patogenos',
      label: 'Grupos de patógenos',
      icon: IconVirus,
      access: 'admin',
      capability: 'pathogen-groups',
      component: lazy(() => import('./pathogens-section.tsx')),
    },
  ],
} satisfies Feature
