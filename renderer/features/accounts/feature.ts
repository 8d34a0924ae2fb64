import { IconKey, IconLifebuoy } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature, Gate } from '../../ui/feature.ts'

const atLab: Gate['when'] = ({ connection }) => connection.mode !== 'field'
const ownDatabase: Gate['when'] = ({ connection }) =>
  connection.mode !== 'remote' && connection.mode !== 'field'

export default {
  routes: [
    {
      path: '/cadastro',
      title: 'Solicitar cadastro',
      access: 'public',
      when: atLab,
      component: lazy(() => import('./sign-up-page.tsx')),
    },
    {
      path: '/alterar-senha',
      title: 'Esqueceu sua senha?',
      access: 'public',
      when: atLab,
      component: lazy(() => import('./forgotten-password-page.tsx')),
    },
    {
      path: '/codigo-de-recuperacao',
      title: 'Usar o código de recuperação',
      access: 'public',
      when: ownDatabase,
      component: lazy(() => import('./recovery-page.tsx')),
    },
    {
      path: '/redefinicao-senha',
      title: 'Redefinir senha',
      component: lazy(() => import('./password-page.tsx')),
    },
  ],
  userMenu: [
    {
      label: 'Alterar senha',
      icon: IconKey,
      order: 20,
      when: atLab,
      dialog: lazy(() => import('./password-dialog.tsx')),
    },
    {
      label: 'Código de recuperação',
      icon: IconLifebuoy,
      order: 21,
      access: 'admin',
      when: ownDatabase,
      dialog: lazy(() => import('./recovery-code-dialog.tsx')),
    },
  ],
} satisfies Feature
