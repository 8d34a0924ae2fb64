import type { Feature } from '../feature.ts'

export const taxonomyFeature: Feature = { routes: [] }
