import type { Feature } from '../feature.ts'

export const adminFeature: Feature = { routes: [] }
