import type { ExportRequest } from '../../../domain/exports/schemas.ts'
import { sendExport } from './download.ts'
import {
  requireExport,
  listBackgroundJobs,
  presentJob,
  requestOf,
  requireRights,
  storeJob,
  watchJob,
} from './jobs.ts'
import { readPublication, requireMetadata } from './publication-settings.ts'
import { deleteJob, type JobRow } from '../../platform/jobs/jobs.ts'
import { advanceQueue } from './queue.ts'
import type { Call, Routes } from '../../store/calls/routes.ts'

export async function startExport(
  { ctx, actor }: Call,
  request: ExportRequest,
  idempotencyKey?: unknown,
): Promise<JobRow> {
  requireRights(actor, request)
  requireMetadata(request.format, await readPublication(ctx.db.read, actor.uuid))
  const job = await storeJob(ctx.db, actor, request, idempotencyKey)
  ctx.background('export queue', advanceQueue(ctx))
  return job
}

export const exportJobRoutes = {
  'exports.start': async (call) =>
    presentJob(await startExport(call, call.body, call.request.headers['idempotency-key'])),

  'exports.jobs': async ({ ctx, actor }) => ({ results: await listBackgroundJobs(ctx.db, actor) }),

  'exports.job': async ({ ctx, actor, params: { id } }) => presentJob(await watchJob(ctx.db, actor, id)),

  async 'exports.download'({ ctx, actor, params: { id }, query, reply }) {
    const job = await requireExport(ctx.db, actor, id)
    requireRights(actor, { allData: requestOf(job).allData, async: false })
    return sendExport(ctx.db, job, reply, query.file)
  },

  async 'exports.deleteJob'({ ctx, actor, params: { id } }) {
    await requireExport(ctx.db, actor, id)
    await ctx.db.live.write((tx) => deleteJob(tx.db, id))
  },
} satisfies Routes
