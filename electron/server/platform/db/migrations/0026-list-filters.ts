import type { Migration } from './migration.ts'

export const listFilters: Migration = {}
