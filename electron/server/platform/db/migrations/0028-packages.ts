import type { Migration } from './migration.ts'

export const packages: Migration = {}
