import { IconKey } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  routes: [
    {
      path: '/cadastro',
      title: 'Solicitar cadastro',
      access: 'public',
      component: lazy(() => import('./sign-up-page.tsx')),
    },
    {
      path: '/alterar-senha',
      title: 'Esqueceu sua senha?',
      access: 'public',
      component: lazy(() => import('./forgotten-password-page.tsx')),
    },
    {
      path: '/redefinicao-senha',
      title: 'Redefinir senha',
      component: lazy(() => import('./password-page.tsx')),
    },
  ],
  userMenu: [
    { label: 'Alterar senha', icon: IconKey, order: 20, dialog: lazy(() => import('./password-dialog.tsx')) },
  ],
} satisfies Feature
