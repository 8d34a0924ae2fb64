import type { Feature } from '../feature.ts'

export const locationsFeature: Feature = { routes: [] }
