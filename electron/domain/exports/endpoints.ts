import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { recordFilterSchema } from '../records/filter.ts'
import { publicationSchema } from './publication.ts'
import {
  exportFormatSchema,
  exportInfoSchema,
  exportRequestSchema,
  templateInfoSchema,
  exportJobSchema,
} from './schemas.ts'

const scopeQuery = recordFilterSchema.extend({ allData: z.stringbool().default(false) })

const params = z.object({ id: z.uuid() })

export const exportsEndpoints = {
  'exports.template': {
    route: 'GET /api/data-import/template/download/',
    summary: 'The workbook to fill in for an import, with drop-down lists and instructions',
    access: 'member',
    returns: 'file',
  },
  'exports.templateInfo': {
    route: 'GET /api/data-import/template-info/',
    summary: 'The sheets and columns of the import template',
    access: 'member',
    returns: templateInfoSchema,
  },
  'exports.info': {
    route: 'GET /api/data-import/export-info/',
    summary: 'The export formats, and how many rows an export would hold',
    access: 'member',
    long: true,
    query: scopeQuery,
    returns: exportInfoSchema,
  },
  'exports.database': {
    route: 'POST /api/data-import/export-database/',
    summary: 'Exports to a file; with async, answers with a task_id and announces the file when it is ready',
    access: 'member',
    body: exportRequestSchema,
    returns: 'file',
  },
  'exports.records': {
    route: 'GET /api/registros/export/',
    summary: "Exports the caller's records that match the list's filter",
    access: 'member',
    query: scopeQuery.extend({ format: exportFormatSchema.optional() }),
    returns: 'file',
  },
  'exports.start': {
    route: 'POST /api/ext/exports/',
    summary: 'Starts an export job',
    access: 'member',
    capability: 'exports',
    body: exportRequestSchema,
    returns: exportJobSchema,
    status: 202,
  },
  'exports.jobs': {
    route: 'GET /api/ext/exports/',
    summary: "The caller's asynchronous exports, newest first",
    access: 'member',
    lists: exportJobSchema,
    window: true,
  },
  'exports.job': {
    route: 'GET /api/ext/exports/:id/',
    summary: "An export job's progress and files; waits up to half a second for it to finish",
    access: 'member',
    params,
    returns: exportJobSchema,
  },
  'exports.download': {
    route: 'GET /api/ext/exports/:id/download/',
    summary: 'The file of a finished export, a zip where it has several, or the one at index `file`',
    access: 'member',
    params,
    query: z.object({ file: z.coerce.number().int().min(0).optional() }),
    returns: 'file',
  },
  'exports.deleteJob': {
    route: 'DELETE /api/ext/exports/:id/',
    summary: 'Cancels an export, or deletes its files',
    access: 'member',
    params,
    window: true,
  },
  'exports.publication': {
    route: 'GET /api/ext/export-publication/',
    summary: "The caller's metadata, wording and coordinate rounding for the formats meant for publication",
    access: 'member',
    returns: publicationSchema,
    window: true,
  },
  'exports.savePublication': {
    route: 'PUT /api/ext/export-publication/',
    summary: "Replaces the caller's publication metadata, wording and coordinate rounding",
    access: 'member',
    body: publicationSchema,
    returns: publicationSchema,
    window: true,
  },
} as const satisfies Endpoints
