import type { Feature } from '../feature.ts'

export const backupsFeature: Feature = { routes: [] }
