/** Rows that are written once, and name each other, tests and samples by UUID. */
export interface ReportTables<Tracking> {
  /** The newest is in use. `logo` is a `data:` address, kept here so that each report need not hold a copy. */
  letterheads: Tracking & { name: string; details: string; logo: string | null }
  result_reports: Tracking & {
    /** A code: `codes` has it too. */
    number: string
    /** 1, or one more than that of the report that it replaces. */
    edition: number
    replaces_uuid: string | null
    letterhead_uuid: string | null
    requester: string
    released_by: string
    registration: string
    remarks: string | null
    /** All its words, as JSON. */
    document: string
  }
  reported_tests: Tracking & {
    report_uuid: string
    /** A diagnosis, or the result of a pool that gave the sample none. */
    test_uuid: string
    sample_uuid: string
    animal: string
    /** The values that the report relied on, as JSON, to tell when they change. */
    facts: string
  }
}
