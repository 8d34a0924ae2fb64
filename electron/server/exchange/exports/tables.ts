import type { Generated } from 'kysely'
import type { ExportJob } from '../../../domain/exports/schemas.ts'

declare module '../../platform/db/tables.ts' {
  /** An export only reads the data, so it lives apart from it: no import holds it up, and no backup carries it. */
  interface LiveTables {
    export_jobs: {
      id: string
      user_uuid: string
      /** JSON, as are `files`, `notes` and `error`. */
      request: string
      stem: string
      status: ExportJob['status']
      progress: Generated<number>
      files: Generated<string>
      notes: Generated<string>
      error: string | null
      /** Names the attempt under way. An attempt that finds another name here, or no row, stops. */
      runner: string | null
      attempts: Generated<number>
      /** After this instant any server process may take an unfinished job. */
      lease_ends_at: string
      must_announce: number
      created_at: string
      expires_at: string
    }
    export_chunks: { job_id: string; file: number; position: number; content: Buffer }
  }
}
