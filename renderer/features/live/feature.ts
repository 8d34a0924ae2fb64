import type { Feature } from '../../ui/feature.ts'
import { LiveRefresh } from './live-refresh.tsx'

export default { background: [{ capability: 'live', component: LiveRefresh }] } satisfies Feature
