import type { Migration } from './migration.ts'

export const storageTables: Migration = {}
