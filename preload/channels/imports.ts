import { z } from 'zod'
import type { ErrorData } from '../../electron/domain/app-error.ts'
import type { CommitOutcome, Comparison } from '../../electron/domain/imports/comparison.ts'
import { previewRequestSchema, type UndoResult } from '../../electron/domain/imports/jobs.ts'
import {
  columnUseSchema,
  mappingSchema,
  sheetMappingSchema,
  type Mapping,
  type SheetMapping,
} from '../../electron/domain/imports/mapping.ts'
import { ROW_LISTS, type RowReport } from '../../electron/domain/imports/outcomes.ts'
import type { DistinctValue, SheetOutline } from '../../electron/domain/imports/outline.ts'
import type { ImportProgress } from '../../electron/domain/imports/progress.ts'
import { fixSchema, type CheckReport, type Problem } from '../../electron/domain/imports/review.ts'
import type { FirstMapping } from '../../electron/domain/imports/sheet-calls.ts'
import { fileIdSchema, noArgs, userAction, type FileHandle } from '../channel.ts'

export interface OpenedFile extends FirstMapping {
  /** Differs once the file has been saved again. */
  version: string
}

export interface Paged<T> {
  results: T[]
  count: number
}

declare module '../events.ts' {
  interface Events {
    /** The sheet worker died, and the file must be opened again. */
    'imports.lost': { fileId: string; error: ErrorData }
  }
}

const file = z.object({ fileId: fileIdSchema })
const sheetAt = file.extend({ sheet: z.string().max(4000), headerRow: z.int().min(1) })
const group = file.extend({ group: z.int().min(0) })
const paging = { page: z.int().min(1), pageSize: z.int().min(1).max(200) }
const importId = z.object({ id: z.string().max(100) })

/** One file is open at a time. Each call about it names it, so that a late call cannot act on its successor. */
export const importsChannels = {
  'imports.chooseFile': userAction(noArgs).returns<FileHandle | null>(),
  /** Null when a base server is to judge the file as it is. */
  'imports.open': userAction(file.extend({ assistant: z.boolean() })).returns<
    OpenedFile | null,
    ImportProgress
  >(),
  'imports.close': userAction(file).returns(),

  'imports.outline': userAction(sheetAt).returns<SheetOutline>(),
  'imports.guess': userAction(file).returns<Mapping>(),
  'imports.guessSheet': userAction(sheetAt).returns<SheetMapping>(),
  'imports.values': userAction(file.extend({ sheet: sheetMappingSchema, use: columnUseSchema })).returns<
    DistinctValue[]
  >(),
  'imports.saveMapping': userAction(file.extend({ mapping: mappingSchema })).returns<FileHandle | null>(),
  'imports.loadMapping': userAction(file).returns<Mapping | null>(),

  'imports.check': userAction(file.extend({ mapping: mappingSchema, fixes: z.array(fixSchema) })).returns<
    CheckReport,
    ImportProgress
  >(),
  'imports.problems': userAction(group.extend({ offset: z.int().min(0), limit: paging.pageSize })).returns<
    Problem[]
  >(),
  'imports.groupRows': userAction(group.extend({ found: z.string().optional() })).returns<number[]>(),
  'imports.compare': userAction(previewRequestSchema.omit({ batches: true }).extend(file.shape)).returns<
    Comparison,
    ImportProgress
  >(),
  'imports.rows': userAction(file.extend({ list: z.enum(ROW_LISTS), ...paging })).returns<Paged<RowReport>>(),
  'imports.saveRefused': userAction(file).returns<FileHandle | null>(),
  /** A cancel that comes too late still answers with the result. */
  'imports.commit': userAction(file.extend({ onlyValid: z.boolean() })).returns<
    CommitOutcome,
    ImportProgress
  >(),

  /** With `redo`, undoes the undo. */
  'imports.undo': userAction(importId.extend({ redo: z.boolean().optional() })).returns<
    UndoResult,
    ImportProgress
  >(),
}
