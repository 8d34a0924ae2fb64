import type { Feature } from '../feature.ts'

export const contentFeature: Feature = { routes: [] }
