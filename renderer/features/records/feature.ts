import { IconDatabase } from '@tabler/icons-react'
import type { Feature } from '../../ui/feature.ts'
// Not lazy: a launch opens this page, and React holds a lazy one back for 300 ms.
import RecordsPage from './records-page.tsx'

export default {
  routes: [{ path: '/registros', title: 'Meus Registros', component: RecordsPage }],
  nav: [{ label: 'Banco de Amostras', to: '/registros', icon: IconDatabase, order: 10 }],
} satisfies Feature
