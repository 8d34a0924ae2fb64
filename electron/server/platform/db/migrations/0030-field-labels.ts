import type { Migration } from './migration.ts'

export const fieldLabels: Migration = {}
