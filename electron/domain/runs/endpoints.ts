import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { pageOf, pageQuery } from '../page.ts'
import { assayRulesSchema, assaySchema } from './assay.ts'
import { resultSchema } from './calls.ts'
import {
  foundSchema,
  listedRunSchema,
  loadedSchema,
  loadSchema,
  marksSchema,
  planSchema,
  runSchema,
  runTestSchema,
  soughtSchema,
  subjectSchema,
  uuidSchema,
} from './schemas.ts'

const params = z.object({ uuid: uuidSchema })
const version = z.int('Informe a versão que foi lida.')
const member = { access: 'member', window: true } as const
const ofRun = { ...member, params, returns: runSchema } as const
const name = z.string().trim().max(200)

export const setupQuery = z.object({
  instrument: z.enum(['quantstudio', 'cfx']),
  /** A CFX takes one file for each channel. */
  target: name.optional(),
})

export const runsEndpoints = {
  'assays.list': {
    route: 'GET /api/ext/assays/',
    summary: 'The assays of the caller and of their groups',
    ...member,
    lists: assaySchema,
  },
  'assays.create': {
    route: 'POST /api/ext/assays/',
    summary: 'Save an assay: its targets, cut-offs, controls and laboratory',
    ...member,
    body: assayRulesSchema,
    returns: assaySchema,
    status: 201,
  },
  'assays.update': {
    route: 'PUT /api/ext/assays/:uuid/',
    summary: 'Change an assay. Runs that were already read keep the rules that they had',
    ...member,
    params,
    body: assayRulesSchema.extend({ version }),
    returns: assaySchema,
  },
  'assays.delete': {
    route: 'DELETE /api/ext/assays/:uuid/',
    summary: 'Delete an assay; its runs keep their rules',
    ...member,
    params,
  },
  'runs.list': {
    route: 'GET /api/ext/runs/',
    summary: "The runs of the caller's groups, typed and imported ones too: first the open, then the newest",
    ...member,
    capability: 'runs',
    long: true,
    query: pageQuery.extend({ search: name.optional() }),
    returns: pageOf(listedRunSchema),
  },
  'runs.tests': {
    route: 'GET /api/ext/runs/tests/',
    summary: "The caller's tests of one run, by its UUID or, for a typed or imported one, by its name",
    ...member,
    long: true,
    query: pageQuery.extend({ run: uuidSchema.optional(), name: name.optional() }),
    returns: pageOf(runTestSchema),
  },
  'runs.candidates': {
    route: 'GET /api/ext/runs/candidates/',
    summary:
      "The caller's first 384 tubes that are untested, or inconclusive, for a pathogen and on no open run",
    ...member,
    long: true,
    query: z.object({
      which: z.enum(['untested', 'inconclusive']),
      pathogen: name,
      project: name.optional(),
      material_sample: name.optional(),
    }),
    returns: pageOf(subjectSchema),
  },
  'runs.find': {
    route: 'POST /api/ext/runs/subjects/',
    summary: 'Find the tubes, samples and pools that scanned codes or a selection mean. It changes nothing',
    ...member,
    body: soughtSchema,
    returns: foundSchema,
  },
  'runs.create': {
    route: 'POST /api/ext/runs/',
    summary: 'Plan a run',
    ...member,
    body: planSchema,
    returns: runSchema,
    status: 201,
  },
  'runs.read': {
    route: 'GET /api/ext/runs/:uuid/',
    summary: 'A run with its wells and readings. `run` is null for one whose results were typed',
    ...ofRun,
    returns: z.object({ run: runSchema.nullable() }),
  },
  'runs.update': {
    route: 'PUT /api/ext/runs/:uuid/',
    summary: 'Change a run that has not been read',
    ...ofRun,
    body: planSchema.extend({ version }),
  },
  'runs.delete': {
    route: 'DELETE /api/ext/runs/:uuid/',
    summary: 'Delete a run that has not been released',
    ...member,
    params,
  },
  'runs.setup': {
    route: 'GET /api/ext/runs/:uuid/setup/',
    summary: "A plate's set-up file for a QuantStudio or a CFX",
    access: 'member',
    params,
    query: setupQuery,
    returns: 'file',
  },
  'runs.load': {
    route: 'POST /api/ext/runs/files/',
    summary:
      "Read an instrument's export onto a run, or make a run from its sample names. No test is recorded",
    access: 'member',
    query: loadSchema,
    multipart: { file: 'file' },
    returns: loadedSchema,
  },
  'runs.mark': {
    route: 'PUT /api/ext/runs/:uuid/readings/',
    summary: 'Set what was seen in each well, in an assay with no Ct',
    ...ofRun,
    body: z.object({ version, marks: marksSchema }),
  },
  'runs.discard': {
    route: 'POST /api/ext/runs/:uuid/discard/',
    summary: "Drop an unreleased run's readings, overruled calls and instrument files",
    ...ofRun,
    body: z.object({ version }),
  },
  'runs.overrule': {
    route: 'POST /api/ext/runs/:uuid/overrule/',
    summary: 'Give a tube another result than the proposed one, with a reason; null takes that back',
    ...ofRun,
    body: z.object({
      version,
      subject: uuidSchema,
      target: name,
      result: resultSchema.nullable(),
      reason: z.string().trim().max(200, 'Use até 200 caracteres.').default(''),
    }),
  },
  'runs.release': {
    route: 'POST /api/ext/runs/:uuid/release/',
    summary: "Record a run's results as tests, and withdraw what it used, in one change set",
    ...ofRun,
    body: z.object({ version, event_date: z.string().max(30).nullish() }),
    timeoutMs: 120_000,
  },
} as const satisfies Endpoints
