import type { FileValidation } from './base-api.ts'
import type { Tally } from './outcomes.ts'
import type { ImportResult } from './result.ts'
import type { ProblemGroup } from './review.ts'

/** What the server says of the rows before anything is written. A base server only validates a file. */
export type Comparison =
  { kind: 'preview'; tally: Tally; groups: ProblemGroup[] } | ({ kind: 'validation' } & FileValidation)

/** `changed`: someone altered the records since the comparison, so nothing was written. */
export type CommitOutcome =
  { kind: 'ended'; result: ImportResult } | { kind: 'changed'; message: string; comparison: Comparison }
