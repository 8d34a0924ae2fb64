import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  settingsSections: [
    {
      id: 'pasta',
      label: 'Pasta do banco de dados',
      when: ({ database }) => database !== null,
      order: 10,
      component: lazy(() => import('./place-section.tsx')),
    },
  ],
  banners: [
    {
      when: ({ database }) =>
        database !== null && (database.offer === 'switch' || database.keptApartBy.length > 0),
      component: lazy(() => import('./apart-banner.tsx')),
    },
  ],
  recoveryActions: [
    {
      access: 'public',
      when: ({ connection }) => connection.failure?.code === 'DATABASE_IN_OTHER_ACCOUNT',
      component: lazy(() => import('./start-another.tsx')),
    },
  ],
} satisfies Feature
