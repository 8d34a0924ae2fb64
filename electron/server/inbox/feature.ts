import type { Feature } from '../feature.ts'

export const inboxFeature: Feature = { routes: [] }
