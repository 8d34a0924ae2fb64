import { lazy } from 'react'
import { IMPORTS_CAPABILITY } from '../../../electron/domain/imports/jobs.ts'
import type { Feature, Gate } from '../../ui/feature.ts'

const offered: Gate = { capability: IMPORTS_CAPABILITY, when: ({ localRecords }) => localRecords }

export default {
  banners: [{ ...offered, component: lazy(() => import('./offer-banner.tsx')) }],
  settingsSections: [
    {
      ...offered,
      id: 'registros-locais',
      label: 'Registros deste computador',
      order: 10,
      component: lazy(() => import('./settings-section.tsx')),
    },
  ],
} satisfies Feature
