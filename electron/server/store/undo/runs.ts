/* A run's wells, readings and release mean something only together, so a run goes back only from exactly where a change left it. */
import type { Kind } from '../rows/rows.ts'

export const RUN_ROWS = ['run', 'assay'] as const satisfies Kind[]

export const RUN_COLUMNS = ['format', 'assay_uuid', 'rules', 'wells', 'readings', 'overrules', 'released_at']
