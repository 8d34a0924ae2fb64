import type { Feature } from '../feature.ts'

export const statisticsFeature: Feature = { routes: [] }
