import { IconDatabaseExport } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  adminSections: [
    {
      id: 'copias',
      label: 'Cópias de segurança',
      icon: IconDatabaseExport,
      capability: 'backups',
      order: 80,
      component: lazy(() => import('./backups-section.tsx')),
    },
  ],
  banners: [
    {
      access: 'public',
      when: ({ restored }) => restored !== null,
      component: lazy(() => import('./restored-banner.tsx')),
    },
    {
      access: 'admin',
      capability: 'backups',
      when: ({ connection }) => connection.mode !== 'example',
      component: lazy(() => import('./backup-banner.tsx')),
    },
  ],
  recoveryActions: [
    {
      access: 'public',
      when: ({ connection }) => connection.failure?.code === 'DATABASE_DAMAGED',
      component: lazy(() => import('./recovery.tsx')),
    },
  ],
} satisfies Feature
