import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'
import { UpdateBanner } from './update-banner.tsx'

export default {
  banners: [{ access: 'public', component: UpdateBanner }],
  settingsSections: [
    {
      id: 'atualizacoes',
      label: 'Atualizações',
      access: 'public',
      component: lazy(() => import('./updates-section.tsx')),
    },
  ],
} satisfies Feature
