import type { Feature } from '../../app/feature.ts'
import { Scanner } from './scanner.tsx'

export default { background: [{ capability: 'storage', component: Scanner }] } satisfies Feature
