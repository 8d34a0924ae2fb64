import type { Feature } from '../../ui/feature.ts'
import { Scanner } from './scanner.tsx'

export default { background: [{ capability: 'storage', component: Scanner }] } satisfies Feature
