import { IconFileCertificate, IconTruck } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

const capability = 'shipments'

export default {
  routes: [
    {
      path: '/remessas',
      title: 'Remessas',
      capability,
      component: lazy(() => import('./shipments-page.tsx')),
    },
    {
      path: '/remessas/nova',
      title: 'Nova remessa',
      capability,
      component: lazy(() => import('./new-page.tsx')),
    },
    {
      path: '/remessas/devolucao',
      title: 'Receber devolução',
      capability,
      component: lazy(() => import('./returns-page.tsx')),
    },
    {
      path: '/remessas/:uuid',
      title: 'Remessa',
      capability,
      component: lazy(() => import('./shipment-page.tsx')),
    },
  ],
  nav: [{ label: 'Remessas', to: '/remessas', icon: IconTruck, capability, order: 45 }],
  adminSections: [
    {
      id: 'termos-de-remessa',
      label: 'Termos de remessa',
      icon: IconFileCertificate,
      capability,
      component: lazy(() => import('./terms-section.tsx')),
    },
  ],
} satisfies Feature
