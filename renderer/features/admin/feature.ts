import { IconFileText, IconMailCog, IconUserPlus, IconUsers, IconUsersGroup } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  adminSections: [
    {
      id: 'usuarios',
      label: 'Usuários',
      icon: IconUsers,
      order: 10,
      capability: 'admin',
      component: lazy(() => import('./users-section.tsx')),
    },
    {
      id: 'cadastros',
      label: 'Cadastros',
      icon: IconUserPlus,
      order: 11,
      capability: 'admin',
      component: lazy(() => import('./sign-ups-section.tsx')),
    },
    {
      id: 'termos',
      label: 'Termos e regulamento',
      icon: IconFileText,
      order: 12,
      capability: 'sign-up-templates',
      component: lazy(() => import('./templates-section.tsx')),
    },
    {
      id: 'grupos',
      label: 'Grupos de trabalho',
      icon: IconUsersGroup,
      order: 13,
      capability: 'admin',
      component: lazy(() => import('./groups-section.tsx')),
    },
    {
      id: 'email',
      label: 'Envio de e-mails',
      icon: IconMailCog,
      order: 70,
      capability: 'admin',
      component: lazy(() => import('./smtp-section.tsx')),
    },
  ],
  banners: [
    {
      access: 'admin',
      capability: 'admin',
      when: ({ connection }) => !connection.mail,
      component: lazy(() => import('./smtp-banner.tsx')),
    },
  ],
} satisfies Feature
