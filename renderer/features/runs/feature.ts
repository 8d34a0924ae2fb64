import { IconGridDots } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Feature } from '../../ui/feature.ts'

const capability = 'runs'
const runPage = lazy(() => import('./run-page.tsx'))

export default {
  routes: [
    { path: '/corridas', title: 'Corridas', capability, component: lazy(() => import('./runs-page.tsx')) },
    {
      path: '/corridas/nova',
      title: 'Nova corrida',
      capability,
      component: lazy(() => import('./new-run-page.tsx')),
    },
    { path: '/corridas/lancadas/testes', title: 'Corrida', capability, component: runPage },
    { path: '/corridas/:uuid', title: 'Corrida', capability, component: runPage },
    { path: '/ensaios', title: 'Ensaios', capability, component: lazy(() => import('./assays-page.tsx')) },
    {
      path: '/ensaios/:uuid',
      title: 'Ensaio',
      capability,
      component: lazy(() => import('./assay-page.tsx')),
    },
  ],
  nav: [
    {
      label: 'Corridas',
      to: '/corridas',
      also: ['/ensaios', '/pools', '/laudos'],
      icon: IconGridDots,
      capability,
      order: 43,
    },
  ],
} satisfies Feature
