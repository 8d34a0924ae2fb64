import type { Migration } from './migration.ts'

export const resultReports: Migration = {}
