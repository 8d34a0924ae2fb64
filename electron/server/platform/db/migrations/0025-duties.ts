import type { Migration } from './migration.ts'

export const duties: Migration = {}
