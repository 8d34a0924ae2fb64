import type { Migration } from './migration.ts'

export const importsTables: Migration = {}
