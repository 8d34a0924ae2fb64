import type { Migration } from './migration.ts'

export const tubeChecks: Migration = {}
