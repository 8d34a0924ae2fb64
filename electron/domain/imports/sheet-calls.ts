import type { ErrorData } from '../app-error.ts'
import type { Entity } from '../catalogue/entities.ts'
import type { AddedTerm } from '../catalogue/vocabularies.ts'
import type { ListedPathogen } from '../pathogens/schemas.ts'
import type { ListedTaxon } from '../taxonomy/schemas.ts'
import type { Grid } from '../tubes/grid.ts'
import type { ColumnUse, Mapping, SheetMapping } from './mapping.ts'
import type { RowReport } from './outcomes.ts'
import type { DistinctValue, SheetOutline } from './outline.ts'
import type { ImportProgress, Watch } from './progress.ts'
import type { ErrorDigest } from './result.ts'
import type { CheckReport, Fix, Problem, ProblemGroup } from './review.ts'
import type { EncodedBatch } from './rows.ts'

/** The server's lists, against which cells are read. */
export interface CheckLists {
  terms: AddedTerm[]
  taxa: ListedTaxon[]
  pathogens: ListedPathogen[]
  /** By box key, the boxes whose size someone stated. */
  grids?: [string, Grid][]
}

export interface FirstMapping {
  mapping: Mapping
  /** A `template` needs no confirming. */
  origin: 'template' | 'saved' | 'guessed'
}

interface Call<Args, Value> {
  args: Args
  value: Value
}

/** What can be asked about one open spreadsheet, in the order in which an import asks it. */
export interface SheetCalls {
  read: Call<{ path: string }, null>
  begin: Call<{ lists: CheckLists; saved: Mapping[] }, FirstMapping>
  guess: Call<null, Mapping>
  guessSheet: Call<{ sheet: string; headerRow: number }, SheetMapping>
  /** Binds the text of a mapping file to this spreadsheet. `unattended`: nobody is there to confirm its order of dates. */
  bind: Call<{ content: string; unattended?: boolean }, Mapping>
  outline: Call<{ sheet: string; headerRow: number }, SheetOutline>
  values: Call<{ sheet: SheetMapping; use: ColumnUse }, DistinctValue[]>
  /** With `early`, its batches may be asked for while it runs, through `earlyBatch`. */
  check: Call<{ mapping: Mapping; fixes: Fix[]; early?: boolean }, CheckReport>
  /** Indexes must come in order, and 0 starts over. Null after the last. */
  batch: Call<{ index: number }, EncodedBatch | null>
  /** The next batch of an `early` check, once its rows are settled. Null after the last. */
  earlyBatch: Call<null, EncodedBatch | null>
  /** Takes in what the server said of the rows, so that it is listed and fixed like the rest. */
  addReports: Call<{ reports: RowReport[]; first: boolean }, ProblemGroup[]>
  problems: Call<{ group: number; offset: number; limit: number }, Problem[]>
  /** The rows of a group; with `found`, only those whose cell has that text. */
  groupRows: Call<{ group: number; found?: string }, number[]>
  errors: Call<{ limit: number }, Record<Entity, ErrorDigest>>
  refusedWorkbook: Call<{ held: RowReport[] }, Uint8Array<ArrayBuffer>>
  templateWorkbook: Call<null, Uint8Array<ArrayBuffer>>
}

export type SheetCallName = keyof SheetCalls

/** Rejects with an `AppError` when the person can be told why. */
export type AskSheet = <N extends SheetCallName>(
  name: N,
  args: SheetCalls[N]['args'],
  watch?: Watch,
) => Promise<SheetCalls[N]['value']>

export type ToSheetWorker =
  | { type: 'call'; id: number; name: SheetCallName; args: SheetCalls[SheetCallName]['args'] }
  | { type: 'cancel'; id: number }

export type FromSheetWorker =
  | { type: 'progress'; id: number; progress: ImportProgress }
  | { type: 'value'; id: number; value: unknown }
  | { type: 'refusal'; id: number; error: ErrorData }
  | { type: 'fault'; id: number; stack: string }
