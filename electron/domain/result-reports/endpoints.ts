import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { pageOf } from '../page.ts'
import { uuidSchema } from '../shipments/schemas.ts'
import {
  draftSchema,
  letterheadSchema,
  newReportSchema,
  reportDetailSchema,
  reportQuerySchema,
  reportSchema,
  subjectSchema,
} from './schemas.ts'

const member = { access: 'member', window: true } as const

export const resultReportsEndpoints = {
  'resultReports.list': {
    ...member,
    route: 'GET /api/ext/result-reports/',
    summary: "The result reports of the caller's groups and of their animals, newest first",
    capability: 'result-reports',
    long: true,
    query: reportQuerySchema,
    returns: pageOf(reportSchema),
  },
  'resultReports.draft': {
    ...member,
    route: 'GET /api/ext/result-reports/draft/',
    summary: 'What a report on an animal, some records or a run, or the correction of one, would say',
    query: subjectSchema,
    returns: draftSchema,
  },
  'resultReports.issue': {
    ...member,
    route: 'POST /api/ext/result-reports/',
    summary: 'Issue a report, or a new version of one; it is numbered, and never changed or deleted',
    body: newReportSchema,
    returns: z.object({ uuid: z.string(), number: z.string() }),
    status: 201,
  },
  'resultReports.read': {
    ...member,
    route: 'GET /api/ext/result-reports/:uuid/',
    summary: 'A report as it was issued, and what has changed since',
    params: z.object({ uuid: uuidSchema }),
    returns: reportDetailSchema,
  },
  'resultReports.letterhead': {
    ...member,
    route: 'GET /api/ext/result-reports/letterhead/',
    summary: 'The letterhead of new reports',
    returns: letterheadSchema,
  },
  'resultReports.saveLetterhead': {
    route: 'PUT /api/ext/result-reports/letterhead/',
    summary: 'Replace it; issued reports keep theirs',
    access: 'admin',
    body: letterheadSchema,
    bodyLimit: 2 * 2 ** 20,
    window: true,
  },
} as const satisfies Endpoints
