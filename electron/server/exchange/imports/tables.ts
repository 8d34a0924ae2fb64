import type { Generated } from 'kysely'
import type { Entity } from '../../../domain/catalogue/entities.ts'
import type { Outcome } from '../../../domain/imports/outcomes.ts'

interface ImportsTable {
  id: Generated<number>
  job_id: string
  user_id: number
  file_name: string
  workstation: string | null
  at: string
  counts: string
  undone_at: string | null
  /** With `undo_counts`, of the last undo or, once `undone_at` is null again, of the redo. */
  undone_by_id: number | null
  undo_counts: string | null
}

interface Numbered {
  job_id: string
  number: number
  /** JSON. */
  content: string
}

declare module '../../platform/db/tables.ts' {
  interface Tables {
    /** Written in the transaction that writes the rows, so it alone says whether an import happened. */
    imports: ImportsTable
    /** The stored records that an import's file listed, changed or not. */
    import_rows: { import_id: number; entity: Entity; first_id: number; last_id: number }
    import_kept: { id: Generated<number>; import_id: number; entity: Entity; record: string; reason: string }
  }

  interface LiveTables {
    import_batches: Numbered & { entity: Entity; row_count: number; size: number }
    /** The previewed plan: number 0 is its header, and the rest are its steps in order. */
    import_steps: Numbered
    import_reports: Numbered & { entity: Entity; outcome: Outcome; conflicted: number; warned: number }
    /** What the check of an uploaded file found, before any row was staged. */
    import_file_errors: { job_id: string; content: string }
  }
}
