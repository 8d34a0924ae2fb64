import { sql } from 'kysely'
import { z } from 'zod'
import { commitRequestSchema, previewSchema } from '../../../domain/imports/jobs.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { owns } from '../../store/visibility/actor.ts'
import { badRequest, notFound } from '../../platform/http/errors.ts'
import { jsonTexts } from '../../platform/http/json-text.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { pathogenList, taxonList } from '../../reference/taxonomy/lists.ts'
import {
  importNotFound,
  presentEntry,
  presentJob,
  requireImport,
  selectEntries,
  visibleImports,
} from './entries.ts'
import { fromNow, type JobRow, type Live, readJson, selectJob, updateJob } from '../../platform/jobs/jobs.ts'
import { endOrPause } from '../../platform/jobs/runner.ts'
import {
  beginImport,
  type Caller,
  createJob,
  discardRows,
  insertImport,
  KEPT_MS,
  launchImport,
  PLANNED,
  wrongState,
} from './jobs.ts'
import { selectReports, toReport } from './reports.ts'
import { LARGE_IMPORT_ROWS } from './run-input.ts'
import { appendBatch, endBatches, sealBatches, storeBatch } from './staging.ts'

/** Soon enough to show a run's progress. */
const LONGEST_WAIT_MS = 200
const COUNT = sql<number>`count(*)`.as('count')
const RUNNING = 'Esta importação está em andamento. Aguarde ou cancele.'
const NOT_THE_OWNER = 'Apenas quem fez a importação, ou alguém do seu grupo, pode desfazê-la ou refazê-la.'

async function current({ ctx, actor }: Caller, id: string) {
  return presentJob(actor, await requireImport(ctx.db, actor, id))
}

async function requireAuthor({ ctx, actor }: Caller, id: string) {
  const found = await requireImport(ctx.db, actor, id)
  if ((found.entry ?? found.job)?.user_uuid !== actor.uuid) throw importNotFound()
  return found
}

/**
 * Runs `work` on a job that is neither running nor over, and forgets the preview, which `work` makes stale. If its
 * preview is still waiting for batches, runs `feed` instead.
 */
async function reopen<R>(
  call: Caller,
  id: string,
  work: (live: Live, job: JobRow) => Promise<R>,
  feed: (live: Live, job: JobRow) => Promise<R>,
): Promise<R> {
  const { entry } = await requireAuthor(call, id)
  return call.ctx.db.live.write(async ({ db: live }) => {
    const job = await selectJob(live, id)
    if (job?.state === 'previewing' && job.awaits_input) return feed(live, job)
    if (job?.run_id) throw wrongState(RUNNING)
    if (entry || !job || !['staging', 'previewed', 'failed'].includes(job.state))
      throw wrongState('Esta importação já foi encerrada. Comece outra.')
    if (job.state !== 'staging') await discardRows(live, id, PLANNED)
    await updateJob(live, id, {
      state: 'staging',
      result: null,
      error: null,
      expires_at: fromNow(KEPT_MS),
    }).execute()
    return work(live, job)
  })
}

function requireCommittable(
  job: JobRow | undefined,
  request: z.output<typeof commitRequestSchema>,
): asserts job {
  const preview = job?.state === 'previewed' ? readJson(previewSchema, job.result) : null
  if (!preview) throw wrongState('Revise a importação antes de confirmá-la.')
  if (preview.digest !== request.digest)
    throw wrongState('A revisão mudou. Confira a nova revisão antes de importar.', 'stale_preview')
  const leftOut = Object.values(request.left_out).some(({ refused, skipped }) => refused + skipped > 0)
  if ((preview.total.refused > 0 || leftOut) && !request.only_valid)
    throw badRequest('Há linhas com erros. Corrija-as ou importe só as linhas válidas.', 'has_errors')
}

/** Asked again, or of an import that is already so, it changes nothing. */
async function startUndo(call: Caller, id: string, kind: 'undo' | 'redo') {
  const { ctx, actor } = call
  const { entry } = await requireImport(ctx.db, actor, id)
  if (!entry) throw wrongState('Esta importação não foi gravada: não há o que desfazer.')
  if (!owns(actor, entry.user_id)) throw notFound(NOT_THE_OWNER)
  const begun = await ctx.db.live.write(async ({ db: live }) => {
    const { user_uuid, file_name } = entry
    const job =
      (await selectJob(live, id)) ??
      (await insertImport(live, { id, user_uuid, name: file_name, state: 'completed' }))
    const needless = Boolean(entry.undone_at) === (kind === 'undo') || job.state === `${kind}ing`
    return needless ? null : beginImport(live, job, `${kind}ing`)
  })
  if (begun) void launchImport(call, begun, { kind, importId: entry.id })
  return current(call, id)
}

export const importRoutes = {
  async 'imports.create'({ ctx, actor, body }) {
    const job = await createJob(ctx.db, actor.uuid, body.file_name)
    return presentJob(actor, { id: job.id, job })
  },

  async 'imports.prepare'({ ctx }) {
    // The check will ask for both lists, which stay cached, and the preview for a thread.
    await Promise.all([taxonList(ctx.db), pathogenList(ctx.db), runTask(ctx, 'imports', null)])
  },

  async 'imports.history'({ ctx, actor, query, request }) {
    const { count } = await visibleImports(ctx.db.read, actor).select(COUNT).executeTakeFirstOrThrow()
    const rows = await selectEntries(ctx.db.read, actor)
      .orderBy('imports.id', 'desc')
      .limit(query.page_size)
      .offset(offsetOf(query))
      .execute()
    return paged(
      request,
      query,
      rows.map((row) => presentEntry(actor, row)),
      count,
    )
  },

  async 'imports.job'(call) {
    const found = await requireImport(call.ctx.db, call.actor, call.params.id)
    if (!call.query.wait || !found.job?.run_id) return presentJob(call.actor, found)
    await endOrPause(found.job, LONGEST_WAIT_MS)
    return current(call, found.id)
  },

  async 'imports.stage'(call) {
    const { id, number } = call.params
    // Fastify's parser lets a byte order mark pass, which `JSON.parse` would not.
    const text = jsonTexts.get(call.request)?.trimStart()
    await reopen(
      call,
      id,
      (live) => storeBatch(live, id, number, call.body, text),
      (live) => appendBatch(live, id, number, call.body, text),
    )
  },

  async 'imports.startPreview'(call) {
    const { id } = call.params
    const { batches, ...sides } = call.body
    const decisions = JSON.stringify(sides)
    const { job, begun } = await reopen(
      call,
      id,
      async (live, staged) => {
        if (batches !== null) await sealBatches(live, id, batches)
        const changes = { request: decisions, awaits_input: Number(batches === null) }
        return { job: await beginImport(live, staged, 'previewing', changes), begun: true }
      },
      async (live, running) => {
        if (running.request !== decisions) throw wrongState(RUNNING)
        return { job: batches === null ? running : await endBatches(live, id, batches), begun: false }
      },
    )
    if (begun) void launchImport(call, job, { kind: 'preview' })
    return presentJob(call.actor, { id, job })
  },

  async 'imports.stagedRows'(call) {
    const { ctx, params, query, request } = call
    await requireAuthor(call, params.id)
    const reports = selectReports(ctx.db.live.read, params.id, query.list)
    const { count } = await reports.select(COUNT).executeTakeFirstOrThrow()
    const rows = await reports
      .select('content')
      .orderBy('number')
      .limit(query.page_size)
      .offset(offsetOf(query))
      .execute()
    return paged(request, query, rows.map(toReport), count)
  },

  async 'imports.startCommit'(call) {
    const { ctx, params, body } = call
    const { entry } = await requireAuthor(call, params.id)
    const begun = await ctx.db.live.write(async ({ db: live }) => {
      const job = await selectJob(live, params.id)
      if (entry || job?.state === 'committing' || job?.state === 'completed') return null
      requireCommittable(job, body)
      return beginImport(live, job, 'committing')
    })
    if (begun) void launchImport(call, begun, { kind: 'commit', digest: body.digest, leftOut: body.left_out })
    const job = await current(call, params.id)
    if ((job.preview?.total.created ?? 0) >= LARGE_IMPORT_ROWS) call.expectLongRead()
    return job
  },

  async 'imports.cancel'(call) {
    const { ctx, actor, params } = call
    const { entry } = await requireImport(ctx.db, actor, params.id)
    if (entry && !owns(actor, entry.user_id)) throw importNotFound()
    await ctx.db.live.write(async ({ db: live }) => {
      const job = await selectJob(live, params.id)
      if (!job) return
      if (job.run_id) await updateJob(live, job.id, { cancel_requested: 1 }).execute()
      else if (job.user_uuid === actor.uuid) {
        await discardRows(live, job.id)
        if (!entry) await updateJob(live, job.id, { state: 'cancelled', result: null, error: null }).execute()
      }
    })
    return current(call, params.id)
  },

  'imports.startUndo': (call) => startUndo(call, call.params.id, 'undo'),

  'imports.startRedo': (call) => startUndo(call, call.params.id, 'redo'),

  async 'imports.kept'({ ctx, actor, params, query, request }) {
    const { entry } = await requireImport(ctx.db, actor, params.id)
    const kept = ctx.db.read.selectFrom('import_kept').where('import_id', '=', entry?.id ?? 0)
    const { count } = await kept.select(COUNT).executeTakeFirstOrThrow()
    const rows = await kept
      .select(['entity', 'record', 'reason'])
      .orderBy('id')
      .limit(query.page_size)
      .offset(offsetOf(query))
      .execute()
    return paged(request, query, rows, count)
  },
} satisfies Routes
