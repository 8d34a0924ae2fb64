import type { Feature } from '../feature.ts'

export const storageFeature: Feature = { routes: [] }
