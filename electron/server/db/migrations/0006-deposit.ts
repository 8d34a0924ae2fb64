import type { Migration } from './migration.ts'

export const depositTables: Migration = {}
