import type { Migration } from './migration.ts'

export const referenceTables: Migration = {}
