import type { Feature } from '../feature.ts'

export const pathogensFeature: Feature = { routes: [] }
