import { IconFileCheck } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

const capability = 'result-reports'

export default {
  routes: [
    { path: '/laudos', title: 'Laudos', capability, component: lazy(() => import('./reports-page.tsx')) },
    {
      path: '/laudos/novo',
      title: 'Novo laudo',
      capability,
      component: lazy(() => import('./new-page.tsx')),
    },
    { path: '/laudos/:uuid', title: 'Laudo', capability, component: lazy(() => import('./report-page.tsx')) },
  ],
  userMenu: [{ label: 'Laudos', to: '/laudos', icon: IconFileCheck, capability, order: 5 }],
  adminSections: [
    {
      id: 'timbre',
      label: 'Timbre dos laudos',
      icon: IconFileCheck,
      capability,
      component: lazy(() => import('./letterhead-section.tsx')),
    },
  ],
} satisfies Feature
