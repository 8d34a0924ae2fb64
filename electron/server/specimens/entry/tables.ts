import type { Generated } from 'kysely'

export interface KitsTable {
  id: Generated<number>
  owner_id: number
  name: string
  /** The columns and the samples, as JSON. */
  content: string
  version: Generated<number>
}

declare module '../../platform/db/tables.ts' {
  interface Tables {
    kits: KitsTable
  }
}
