import type { Feature } from '../feature.ts'

export const samplesFeature: Feature = { routes: [] }
