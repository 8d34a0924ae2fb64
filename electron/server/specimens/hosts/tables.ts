export interface HostStepsTable {
  host_id: number
  step: string
}

declare module '../../platform/db/tables.ts' {
  interface Tables {
    /** The step that a client last advanced each host to. */
    host_steps: HostStepsTable
  }
}
