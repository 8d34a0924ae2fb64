import { IconPaperclip } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

const page = { path: '/anexos', title: 'Anexar uma pasta', capability: 'attachments' }

export default {
  routes: [{ ...page, component: lazy(() => import('./folder-page.tsx')) }],
  userMenu: [
    { label: page.title, to: page.path, icon: IconPaperclip, capability: page.capability, order: 15 },
  ],
} satisfies Feature
