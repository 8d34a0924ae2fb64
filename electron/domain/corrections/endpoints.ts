import { z } from 'zod'
import { RECORD_ENTITIES, reasonSchema, rowUuid, storedValues } from '../changes/schemas.ts'
import { type Endpoints, idSchema } from '../endpoint.ts'
import { recordFilterSchema } from '../records/filter.ts'

export const MAX_CORRECTED_ROWS = 50_000

export const correctionQuerySchema = recordFilterSchema.extend({
  entity: z.enum(RECORD_ENTITIES),
  rows: z
    .enum(['samples', 'hosts', 'all'])
    .default('samples')
    .describe('Records, hosts with no sample, or both'),
  host_ids: recordFilterSchema.shape.ids.describe('These hosts, in place of a filter'),
})

export type CorrectionQuery = z.output<typeof correctionQuerySchema>

const rowsToCorrectSchema = z.object({
  results: z.array(
    z.object({
      uuid: z.string(),
      version: z.number(),
      label: z.string(),
      host: z.string(),
      values: storedValues,
    }),
  ),
  /** The records that the filter finds, but that are other people's. */
  others: z.number(),
})

export type RowsToCorrect = z.infer<typeof rowsToCorrectSchema>

const done = z.object({ id: z.string().nullable() })
const version = z.int().nullish()

export const correctionsEndpoints = {
  'corrections.rows': {
    route: 'GET /api/ext/corrections/rows/',
    summary:
      "The caller's hosts, samples, tubes or tests under the records that a filter finds, with their versions",
    access: 'member',
    query: correctionQuerySchema,
    returns: rowsToCorrectSchema,
    long: true,
    window: true,
    timeoutMs: 120_000,
  },
  'corrections.merge': {
    route: 'POST /api/ext/corrections/merge/',
    summary:
      'Merge two records of one capture. The one that is kept gets the samples and the numbers of the other',
    access: 'member',
    body: z.object({
      kept: rowUuid,
      kept_version: version,
      merged: rowUuid,
      merged_version: version,
      take: z
        .array(z.string().max(100))
        .max(200)
        .default([])
        .describe("The fields that get the merged record's value"),
      reason: reasonSchema,
    }),
    returns: done,
    window: true,
  },
  'corrections.move': {
    route: 'POST /api/ext/corrections/move/',
    summary: 'Move a sample, with its tubes and tests, to another host. Their codes stay',
    access: 'member',
    body: z.object({ sample_id: idSchema, host: rowUuid, reason: reasonSchema }),
    returns: done,
    window: true,
  },
  'corrections.link': {
    route: 'POST /api/ext/corrections/link/',
    summary:
      'Say that a capture is of the same animal as another or, with none, of no other, whatever their bands',
    access: 'member',
    body: z.object({ host: rowUuid, same_as: rowUuid.nullable(), reason: reasonSchema }),
    returns: done,
    window: true,
  },
} as const satisfies Endpoints
