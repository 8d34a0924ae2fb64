import type { Migration } from './migration.ts'

export const pools: Migration = {}
