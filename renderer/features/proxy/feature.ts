import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

export default {
  settingsSections: [
    {
      id: 'proxy',
      label: 'Proxy da rede',
      when: ({ proxy }) => proxy.using !== null,
      component: lazy(() => import('./proxy-section.tsx')),
    },
  ],
} satisfies Feature
