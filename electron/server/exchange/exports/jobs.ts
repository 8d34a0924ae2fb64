import { createHash, randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Kysely, Selectable } from 'kysely'
import { z } from 'zod'
import { exportStem } from '../../../domain/exports/formats.ts'
import {
  type ExportJob,
  exportJobSchema,
  type ExportRequest,
  exportRequestSchema,
  isUnfinished,
  KEPT_DAYS,
} from '../../../domain/exports/schemas.ts'
import { today } from '../../../domain/parse/date.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Database } from '../../platform/db/store.ts'
import type { LiveTables } from '../../platform/db/tables.ts'
import { ApiError, forbidden, notFound } from '../../platform/http/errors.ts'

export type JobRow = Selectable<LiveTables['export_jobs']>

export const UNFINISHED = ['queued', 'processing'] as const
const WATCH_MS = 500
const WATCH_STEP_MS = 50
const HOUR_MS = 3_600_000
const MAX_UNFINISHED_PER_USER = 5

const failureSchema = z.object({ status: z.number(), detail: z.string(), code: z.string() })
export type Failure = z.infer<typeof failureSchema>

export function fromNow(milliseconds: number): string {
  return new Date(Date.now() + milliseconds).toISOString()
}

/** A job that someone waits for is deleted once saved, so its expiry only clears up after a client that went away. */
export function expiryOf(request: ExportRequest): string {
  return fromNow(request.async ? KEPT_DAYS * 24 * HOUR_MS : 6 * HOUR_MS)
}

export function requestOf(job: JobRow): ExportRequest {
  return exportRequestSchema.parse(JSON.parse(job.request))
}

export function failureOf(job: JobRow): Failure | null {
  return job.error === null ? null : failureSchema.parse(JSON.parse(job.error))
}

export function presentJob(job: JobRow): ExportJob {
  const files: unknown = JSON.parse(job.files)
  const notes: unknown = JSON.parse(job.notes)
  return exportJobSchema.parse({
    ...job,
    ...requestOf(job),
    files,
    notes,
    error: failureOf(job)?.detail ?? null,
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
    const own = await tx.db
      .selectFrom('export_jobs')
      .selectAll()
      .where('user_uuid', '=', actor.uuid)
      .execute()
    const repeated = own.find((job) => job.id === id)
    if (repeated) return repeated
    if (own.filter(isUnfinished).length >= MAX_UNFINISHED_PER_USER) {
      const detail = `Você já tem ${MAX_UNFINISHED_PER_USER} exportações em andamento. Aguarde ou cancele uma delas.`
      throw new ApiError(429, { detail, code: 'too_many_exports' })
    }
    const now = fromNow(0)
    return tx.db
      .insertInto('export_jobs')
      .values({
        id,
        user_uuid: actor.uuid,
        request: JSON.stringify(request),
        stem: exportStem(request, today()),
        status: 'queued',
        lease_ends_at: now,
        must_announce: Number(request.async),
        created_at: now,
        expires_at: fromNow(KEPT_DAYS * 24 * HOUR_MS),
      })
      .returningAll()
      .executeTakeFirstOrThrow()
  })
}

function jobsOf(live: Kysely<LiveTables>, actor: Actor) {
  return live
    .selectFrom('export_jobs')
    .selectAll()
    .where('user_uuid', '=', actor.uuid)
    .where('expires_at', '>', fromNow(0))
}

export async function findJob(db: Database, actor: Actor, id: string): Promise<JobRow> {
  const job = await jobsOf(db.live.read, actor).where('id', '=', id).executeTakeFirst()
  if (!job) throw notFound('Esta exportação expirou ou foi excluída. Exporte de novo.')
  return job
}

/** The job as soon as it is finished, or as it stands after a moment: often enough to show its progress. */
export async function watchJob(db: Database, actor: Actor, id: string): Promise<JobRow> {
  const deadline = Date.now() + WATCH_MS
  for (;;) {
    const job = await findJob(db, actor, id)
    if (!isUnfinished(job) || Date.now() >= deadline) return job
    await sleep(WATCH_STEP_MS)
  }
}

export async function listBackgroundJobs(db: Database, actor: Actor): Promise<ExportJob[]> {
  const jobs = await jobsOf(db.live.read, actor).orderBy('created_at', 'desc').execute()
  return jobs.filter((job) => requestOf(job).async).map(presentJob)
}

/** This is also how a job is cancelled. */
export async function deleteJob(db: Database, id: string): Promise<void> {
  await db.live.write((tx) => tx.db.deleteFrom('export_jobs').where('id', '=', id).execute())
}
