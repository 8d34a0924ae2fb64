import type { Migration } from './migration.ts'

export const contentTables: Migration = {}
