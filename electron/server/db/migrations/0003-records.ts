import type { Migration } from './migration.ts'

export const recordsTables: Migration = {}
