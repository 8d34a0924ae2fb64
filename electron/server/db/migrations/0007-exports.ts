import type { Migration } from './migration.ts'

export const exportsTables: Migration = {}
