import { IconLayout } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'
import { LegalLinks } from './legal-links.tsx'

const legalPages = () => import('./legal-page.tsx')

export default {
  routes: [
    {
      path: '/termos',
      title: 'Termos de Uso',
      access: 'public',
      component: lazy(async () => ({ default: (await legalPages()).TermsPage })),
    },
    {
      path: '/privacidade',
      title: 'Política de Privacidade',
      access: 'public',
      component: lazy(async () => ({ default: (await legalPages()).PrivacyPage })),
    },
  ],
  loginLinks: [{ access: 'public', component: LegalLinks }],
  footerWidgets: [
    { access: 'public', capability: 'content', component: lazy(() => import('./footer-content.tsx')) },
  ],
  adminSections: [
    {
      id: 'conteudo',
      label: 'Páginas públicas',
      icon: IconLayout,
      order: 61,
      capability: 'content',
      component: lazy(() => import('./admin/content-section.tsx')),
    },
  ],
} satisfies Feature
