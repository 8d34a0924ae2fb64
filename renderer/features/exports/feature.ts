import { IconFileExport } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

const page = { capability: 'exports', title: 'Minhas exportações', path: '/exportacoes' }

export default {
  routes: [{ ...page, component: lazy(() => import('./exports-page.tsx')) }],
  userMenu: [
    {
      label: page.title,
      to: page.path,
      capability: page.capability,
      icon: IconFileExport,
      access: 'researcher',
    },
  ],
} satisfies Feature
