import type { Feature } from '../feature.ts'

export const recordsFeature: Feature = { routes: [] }
