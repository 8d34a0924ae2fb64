import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { pageOf, pageQuery } from '../page.ts'
import { fileValidationSchema, importTaskSchema } from './base-api.ts'
import {
  jobParams,
  commitRequestSchema,
  createImportSchema,
  importEntrySchema,
  importJobSchema,
  keptRowSchema,
  MAX_BATCH_BYTES,
  MAX_BATCHES,
  previewRequestSchema,
  IMPORTS_CAPABILITY,
} from './jobs.ts'
import { ROW_LISTS, rowReportSchema } from './outcomes.ts'
import { importBatchSchema } from './rows.ts'

const MULTIPART = { file: 'file' } as const

export const importsEndpoints = {
  'imports.upload': {
    route: 'POST /api/data-import/',
    summary: "Start importing a template workbook's valid rows",
    access: 'member',
    multipart: MULTIPART,
    returns: importTaskSchema,
    status: 201,
  },
  'imports.validate': {
    route: 'POST /api/data-import/validate/',
    summary: 'Check a template workbook against the stored records, and write nothing',
    access: 'member',
    multipart: MULTIPART,
    returns: fileValidationSchema,
  },
  'imports.task': {
    route: 'GET /api/data-import/:id/status/',
    summary: "Read an import's status, and its summary once it has ended",
    access: 'member',
    params: jobParams,
    returns: importTaskSchema,
  },
  'imports.create': {
    route: 'POST /api/ext/imports/',
    summary: 'Open an import, to stage rows in',
    access: 'member',
    capability: IMPORTS_CAPABILITY,
    body: createImportSchema,
    returns: importJobSchema,
    status: 201,
  },
  'imports.prepare': {
    route: 'POST /api/ext/imports/prepare/',
    summary: 'Get ready for an import that is about to be opened',
    access: 'member',
  },
  'imports.history': {
    route: 'GET /api/ext/imports/',
    summary: 'List committed imports, newest first',
    access: 'member',
    query: pageQuery,
    returns: pageOf(importEntrySchema),
    window: true,
  },
  'imports.job': {
    route: 'GET /api/ext/imports/:id/',
    summary: "Read an import's state, progress and counts",
    access: 'member',
    params: jobParams,
    query: z.object({ wait: z.literal('1').optional() }),
    returns: importJobSchema,
  },
  'imports.stage': {
    route: 'PUT /api/ext/imports/:id/batches/:number/',
    summary: 'Stage a batch of rows, or replace it',
    access: 'member',
    params: jobParams.extend({ number: z.coerce.number().int().min(0).lt(MAX_BATCHES) }),
    body: importBatchSchema,
    bodyLimit: MAX_BATCH_BYTES,
    timeoutMs: 120_000,
  },
  'imports.startPreview': {
    route: 'POST /api/ext/imports/:id/preview/',
    summary: 'Start comparing the staged rows with the stored records',
    access: 'member',
    params: jobParams,
    body: previewRequestSchema,
    bodyLimit: MAX_BATCH_BYTES,
    returns: importJobSchema,
    status: 202,
  },
  'imports.stagedRows': {
    route: 'GET /api/ext/imports/:id/rows/',
    summary: "List a preview's changed, conflicting, refused or skipped rows",
    access: 'member',
    params: jobParams,
    query: pageQuery.extend({ list: z.enum(ROW_LISTS) }),
    returns: pageOf(rowReportSchema),
  },
  'imports.startCommit': {
    route: 'POST /api/ext/imports/:id/commit/',
    summary: 'Start writing what was previewed',
    access: 'member',
    params: jobParams,
    body: commitRequestSchema,
    returns: importJobSchema,
    status: 202,
  },
  'imports.cancel': {
    route: 'POST /api/ext/imports/:id/cancel/',
    summary: 'Stop what is running, and discard the staged rows',
    access: 'member',
    params: jobParams,
    returns: importJobSchema,
  },
  'imports.startUndo': {
    route: 'POST /api/ext/imports/:id/undo/',
    summary: 'Start undoing a committed import',
    access: 'member',
    params: jobParams,
    returns: importJobSchema,
    status: 202,
  },
  'imports.startRedo': {
    route: 'POST /api/ext/imports/:id/redo/',
    summary: "Start undoing an import's undo",
    access: 'member',
    params: jobParams,
    returns: importJobSchema,
    status: 202,
  },
  'imports.kept': {
    route: 'GET /api/ext/imports/:id/kept/',
    summary: 'List what an undo left in place, and why',
    access: 'member',
    params: jobParams,
    query: pageQuery,
    returns: pageOf(keptRowSchema),
    window: true,
  },
} as const satisfies Endpoints
