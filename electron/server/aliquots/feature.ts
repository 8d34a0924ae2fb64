import type { Feature } from '../feature.ts'

export const aliquotsFeature: Feature = { routes: [] }
