import type { Migration } from './migration.ts'

export const tallies: Migration = {}
