import { IconSettings } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/configuracoes',
      title: 'Configurações',
      access: 'public',
      component: lazy(() => import('./settings-page.tsx')),
    },
    {
      path: '/administracao/:section?',
      title: 'Administração',
      access: 'admin',
      when: ({ connection }) => connection.mode !== 'field',
      component: lazy(() => import('./administration-page.tsx')),
    },
  ],
  userMenu: [{ label: 'Configurações', to: '/configuracoes', icon: IconSettings, order: 90 }],
} satisfies Feature
