import type { Migration } from './migration.ts'

export const shipments: Migration = {}
