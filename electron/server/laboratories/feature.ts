import type { Feature } from '../feature.ts'

export const laboratoriesFeature: Feature = { routes: [] }
