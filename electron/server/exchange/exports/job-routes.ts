import { z } from 'zod'
import { exportJobSchema, type ExportRequest, exportRequestSchema } from '../../../domain/exports/schemas.ts'
import { type Call, defineRoute } from '../../platform/http/route.ts'
import { sendExport } from './download.ts'
import {
  deleteJob,
  findJob,
  type JobRow,
  listBackgroundJobs,
  presentJob,
  requestOf,
  requireRights,
  storeJob,
  watchJob,
} from './jobs.ts'
import { readPublication, requireMetadata } from './publication-settings.ts'
import { startJobs } from './runner.ts'

const params = z.object({ id: z.uuid() })

export async function startExport(
  { ctx, actor }: Call,
  request: ExportRequest,
  idempotencyKey?: unknown,
): Promise<JobRow> {
  requireRights(actor, request)
  requireMetadata(request.format, await readPublication(ctx.db.read, actor.uuid))
  const job = await storeJob(ctx.db, actor, request, idempotencyKey)
  startJobs(ctx)
  return job
}

export const jobRoutes = [
  defineRoute({
    method: 'POST',
    path: '/api/ext/exports/',
    summary: 'Starts an export job',
    access: 'member',
    body: exportRequestSchema,
    returns: exportJobSchema,
    status: 202,
    handler: async (call) =>
      presentJob(await startExport(call, call.body, call.request.headers['idempotency-key'])),
  }),
  defineRoute({
    method: 'GET',
    path: '/api/ext/exports/',
    summary: "The caller's asynchronous exports, newest first",
    access: 'member',
    returns: z.object({ results: z.array(exportJobSchema) }),
    handler: async ({ ctx, actor }) => ({ results: await listBackgroundJobs(ctx.db, actor) }),
  }),
  defineRoute({
    method: 'GET',
    path: '/api/ext/exports/:id/',
    summary: "An export job's progress and files; waits up to half a second for it to finish",
    access: 'member',
    params,
    returns: exportJobSchema,
    handler: async ({ ctx, actor, params: { id } }) => presentJob(await watchJob(ctx.db, actor, id)),
  }),
  defineRoute({
    method: 'GET',
    path: '/api/ext/exports/:id/download/',
    summary: 'The file of a finished export, a zip where it has several, or the one at index `file`',
    access: 'member',
    params,
    query: z.object({ file: z.coerce.number().int().min(0).optional() }),
    returns: 'file',
    async handler({ ctx, actor, params: { id }, query, reply }) {
      const job = await findJob(ctx.db, actor, id)
      requireRights(actor, { allData: requestOf(job).allData, async: false })
      return sendExport(ctx.db, job, reply, query.file)
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: '/api/ext/exports/:id/',
    summary: 'Cancels an export, or deletes its files',
    access: 'member',
    params,
    async handler({ ctx, actor, params: { id } }) {
      await deleteJob(ctx.db, (await findJob(ctx.db, actor, id)).id)
    },
  }),
]
