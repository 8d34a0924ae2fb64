import type { Migration } from './migration.ts'

export const accountsTables: Migration = {}
