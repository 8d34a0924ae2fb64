import type { FindingState } from '../../../domain/duties/findings.ts'
import type { PermitKind } from '../../../domain/duties/permits.ts'

export interface DutyTables<Tracking> {
  /** Shared with the groups of whoever made it. Records name it by its number alone. */
  permits: Tracking & {
    kind: PermitKind
    number: string
    title: string | null
    holder: string | null
    issued_date: string
    expiry_date: string | null
    notes: string | null
  }
  /** Which dates were told of. It is no record, and so is in no change set. */
  permit_reminders: { permit_uuid: string; kind: string; due_date: string }
  /** A notifiable positive. It is for its sample's owner or, once the sample is gone, for `created_by_id`, who was. */
  findings: Tracking & {
    /** Shared by the findings that one change set brought to one person. */
    notice_uuid: string
    /** A diagnosis, or a pool's result. */
    test_uuid: string
    /** For a pool, one of its samples. */
    sample_uuid: string
    pool_uuid: string | null
    /** The animal and its sample, or the pool, as they were called. */
    subject: string
    /** The entry of the notifiable list that includes `pathogen`. */
    listed_name: string
    pathogen: string
    technique: string | null
    event_date: string | null
    state: FindingState
    settled_at: string | null
    settled_by: string | null
    notified_date: string | null
    authority: string | null
    protocol: string | null
    remark: string | null
  }
}
