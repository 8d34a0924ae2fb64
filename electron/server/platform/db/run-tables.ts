import type { PlateFormat } from '../../../domain/runs/layout.ts'

/** Both are shared with the groups of whoever made them. The JSON columns have their schemas in `domain/runs`. */
export interface RunTables<Tracking> {
  assays: Tracking & { name: string; rules: string }
  runs: Tracking & {
    name: string
    format: PlateFormat
    assay_uuid: string
    /** The assay as it was when the run was read. */
    rules: string
    /** They name tubes, samples and pools by UUID. */
    wells: string
    /** What each well takes from its tube, as typed. */
    amount: string | null
    notes: string | null
    event_date: string | null
    /** Null while the run is only planned. */
    readings: string | null
    overrules: string | null
    released_at: string | null
    /** The person's UUID. */
    released_by: string | null
  }
}
