import type { Feature } from '../feature.ts'

export const diagnosesFeature: Feature = { routes: [] }
