import { createHash, randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { exportStem } from '../../../domain/exports/formats.ts'
import {
  type ExportJob,
  exportJobSchema,
  type ExportRequest,
  exportRequestSchema,
  KEPT_DAYS,
} from '../../../domain/exports/schemas.ts'
import { today } from '../../../domain/parse/date.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Database } from '../../platform/db/store.ts'
import { ApiError, forbidden, notFound } from '../../platform/http/errors.ts'
import {
  fromNow,
  insertJob,
  INTERRUPTED,
  jobErrorSchema,
  type JobRow,
  jobsOfKind,
  type Live,
  readJson,
} from '../../platform/jobs/jobs.ts'
import type { JobKind } from '../../platform/jobs/runner.ts'

export const UNFINISHED = ['queued', 'processing']
const WATCH_MS = 500
const WATCH_STEP_MS = 50
const HOUR_MS = 3_600_000
const KEPT_MS = KEPT_DAYS * 24 * HOUR_MS
const MAX_UNFINISHED_PER_USER = 5
/** A job that keeps killing its server is given up. */
const MAX_ATTEMPTS = 3

export const EXPORT_JOBS: JobKind = {
  name: 'export',
  internalError: {
    status: 500,
    code: 'export_failed',
    message: 'O servidor não conseguiu gerar o arquivo. Tente novamente ou avise o administrador.',
  },
  // A job that someone waits for is deleted once saved, so its expiry only clears up after a client that went away.
  keptMs: (job) => (requestOf(job).async ? KEPT_MS : 6 * HOUR_MS),
  afterRun(job, { failure, ...changes }) {
    if (!failure) return changes
    const died = failure === INTERRUPTED
    if (died && job.attempts < MAX_ATTEMPTS) return { state: 'queued' }
    return { state: 'failed', error: JSON.stringify(died ? this.internalError : failure) }
  },
  async cleanUp(live, job, state) {
    if (state !== 'completed') await live.deleteFrom('job_files').where('job_id', '=', job.id).execute()
  },
}

export function requestOf(job: JobRow): ExportRequest {
  return exportRequestSchema.parse(JSON.parse(job.request ?? '{}'))
}

export function presentJob(job: JobRow): ExportJob {
  return exportJobSchema.parse({
    ...job,
    ...requestOf(job),
    ...(JSON.parse(job.result ?? '{ "files": [], "notes": [] }') as object),
    status: job.state,
    stem: job.name,
    progress: Number(job.progress),
    error: readJson(jobErrorSchema, job.error)?.message ?? null,
  })
}

export function requireRights(
  actor: Pick<Actor, 'is_researcher'>,
  request: Pick<ExportRequest, 'allData' | 'async'>,
): void {
  if (actor.is_researcher) return
  if (request.allData) throw forbidden('Apenas pesquisadores podem exportar todos os dados.')
  if (request.async) throw forbidden('Apenas pesquisadores podem exportar em segundo plano.')
}

/** A repeated request names the same job. */
function jobId(actor: Actor, idempotencyKey: unknown): string {
  if (typeof idempotencyKey !== 'string') return randomUUID()
  const hex = createHash('sha256').update(`${actor.uuid} ${idempotencyKey}`).digest('hex')
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5')
}

export function storeJob(
  db: Database,
  actor: Actor,
  request: ExportRequest,
  idempotencyKey?: unknown,
): Promise<JobRow> {
  const id = jobId(actor, idempotencyKey)
  return db.live.write(async (tx) => {
    const own = await jobsOfKind(tx.db, EXPORT_JOBS.name).where('user_uuid', '=', actor.uuid).execute()
    const repeated = own.find((job) => job.id === id)
    if (repeated) return repeated
    if (own.filter(({ state }) => UNFINISHED.includes(state)).length >= MAX_UNFINISHED_PER_USER) {
      const detail = `Você já tem ${MAX_UNFINISHED_PER_USER} exportações em andamento. Aguarde ou cancele uma delas.`
      throw new ApiError(429, { detail, code: 'too_many_exports' })
    }
    return insertJob(tx.db, {
      id,
      kind: EXPORT_JOBS.name,
      user_uuid: actor.uuid,
      name: exportStem(request, today()),
      state: 'queued',
      request: JSON.stringify(request),
      must_announce: Number(request.async),
      expires_at: fromNow(KEPT_MS),
    })
  })
}

function jobsOf(live: Live, actor: Actor) {
  return jobsOfKind(live, EXPORT_JOBS.name)
    .where('user_uuid', '=', actor.uuid)
    .where('expires_at', '>', fromNow(0))
}

export async function requireExport(db: Database, actor: Actor, id: string): Promise<JobRow> {
  const job = await jobsOf(db.live.read, actor).where('id', '=', id).executeTakeFirst()
  if (!job) throw notFound('Esta exportação expirou ou foi excluída. Exporte de novo.')
  return job
}

/** The job as soon as it is finished, or as it stands after a moment: often enough to show its progress. */
export async function watchJob(db: Database, actor: Actor, id: string): Promise<JobRow> {
  const deadline = Date.now() + WATCH_MS
  for (;;) {
    const job = await requireExport(db, actor, id)
    if (!UNFINISHED.includes(job.state) || Date.now() >= deadline) return job
    await sleep(WATCH_STEP_MS)
  }
}

export async function listBackgroundJobs(db: Database, actor: Actor): Promise<ExportJob[]> {
  const jobs = await jobsOf(db.live.read, actor).orderBy('created_at', 'desc').execute()
  return jobs.filter((job) => requestOf(job).async).map(presentJob)
}
