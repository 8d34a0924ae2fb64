import { IconAlertHexagon, IconLicense } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature, Gate } from '../../ui/feature.ts'

const capability = 'duties'

/** A field copy has no permits, and would offer every number as one still to register. */
const atLab: Gate['when'] = ({ connection }) => connection.mode !== 'field'

export default {
  routes: [
    { path: '/licencas', title: 'Licenças', capability, component: lazy(() => import('./permits-page.tsx')) },
    {
      path: '/licencas/:uuid',
      title: 'Licença',
      capability,
      component: lazy(() => import('./permit-page.tsx')),
    },
    {
      path: '/notificacoes',
      title: 'Notificações',
      capability,
      component: lazy(() => import('./findings-page.tsx')),
    },
    {
      path: '/notificacoes/:uuid',
      title: 'Achado notificável',
      capability,
      component: lazy(() => import('./finding-page.tsx')),
    },
  ],
  userMenu: [
    { label: 'Notificações', to: '/notificacoes', icon: IconAlertHexagon, capability, order: 6 },
    { label: 'Licenças', to: '/licencas', icon: IconLicense, capability, when: atLab, order: 7 },
  ],
  adminSections: [
    {
      id: 'achados-notificaveis',
      label: 'Achados notificáveis',
      icon: IconAlertHexagon,
      capability,
      component: lazy(() => import('./notifiable-section.tsx')),
    },
  ],
} satisfies Feature
