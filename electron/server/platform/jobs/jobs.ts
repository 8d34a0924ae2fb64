/*
 * A job is long work that a person asked for, such as an import or an export. It is a row before it runs, so any server
 * process can show or cancel it. The rows are in the live database: no import holds them up, and no backup carries them.
 */
import type { Generated, Insertable, Kysely, Selectable, Updateable } from 'kysely'
import { z } from 'zod'
import type { Tx } from '../db/store.ts'
import type { LiveTables } from '../db/tables.ts'
import { conflict } from '../http/errors.ts'
import type { TaskEnv } from '../threads/protocol.ts'

interface JobsTable {
  id: string
  kind: string
  user_uuid: string
  /** Of the file that is read or written. */
  name: string
  /** Each kind has its own states. */
  state: string
  /** JSON, as are `result`, `progress` and `error`. */
  request: string | null
  result: string | null
  progress: string | null
  error: string | null
  /** Names the run under way. A run that no longer finds its name here must stop. */
  run_id: string | null
  attempts: Generated<number>
  cancel_requested: Generated<number>
  /** The run has begun, and its client is still sending what it works on. */
  awaits_input: Generated<number>
  must_announce: Generated<number>
  created_at: string
  /** The last change, or the last heartbeat of the process that runs the job. */
  touched_at: string
  expires_at: string
}

declare module '../db/tables.ts' {
  interface LiveTables {
    jobs: JobsTable
    job_files: { job_id: string; file: number; position: number; content: Buffer }
  }
}

export type Live = Kysely<LiveTables>
export type JobRow = Selectable<JobsTable>
export type JobChanges = Updateable<JobsTable>

export const jobErrorSchema = z.object({ status: z.number(), code: z.string(), message: z.string() })
export type JobError = z.infer<typeof jobErrorSchema>

export const INTERRUPTED: JobError = {
  status: 409,
  code: 'interrupted',
  message: 'O servidor foi interrompido antes de terminar. Nada foi gravado. Tente novamente.',
}

/** For a run's own writes to its job, which no client is timing. */
export const PATIENT = { waitMs: 60_000 }

export function fromNow(milliseconds: number): string {
  return new Date(Date.now() + milliseconds).toISOString()
}

export function readJson<T>(schema: z.ZodType<T>, json: string | null | undefined): T | null {
  return json ? schema.parse(JSON.parse(json)) : null
}

export function jobsOfKind(live: Live, kind: string) {
  return live.selectFrom('jobs').selectAll().where('kind', '=', kind)
}

export function selectJob(live: Live, id: string): Promise<JobRow | undefined> {
  return live.selectFrom('jobs').selectAll().where('id', '=', id).executeTakeFirst()
}

export function insertJob(
  live: Live,
  job: Omit<Insertable<JobsTable>, 'created_at' | 'touched_at'>,
): Promise<JobRow> {
  const now = fromNow(0)
  return live
    .insertInto('jobs')
    .values({ ...job, created_at: now, touched_at: now })
    .returningAll()
    .executeTakeFirstOrThrow()
}

export function updateJob(live: Live, id: string, changes: JobChanges) {
  return live
    .updateTable('jobs')
    .set({ ...changes, touched_at: fromNow(0) })
    .where('id', '=', id)
}

/** Its files and staged rows go with it, and its run stops at the next checkpoint. */
export async function deleteJob(live: Live, id: string): Promise<void> {
  await live.deleteFrom('jobs').where('id', '=', id).execute()
}

/**
 * For a run's thread: publishes its progress and runs `work` on the job's rows. Throws instead if the job was cancelled,
 * deleted or given up for dead, or the server is closing.
 */
export function checkpoint(
  env: TaskEnv,
  job: Pick<JobRow, 'id' | 'run_id'>,
  progress: unknown,
  work?: (live: Tx<LiveTables>) => Promise<unknown>,
): Promise<void> {
  return env.db.live.write(async (live) => {
    const held = await updateJob(live.db, job.id, {
      progress: progress === null ? null : JSON.stringify(progress),
    })
      .where('run_id', '=', job.run_id)
      .returning('cancel_requested')
      .executeTakeFirst()
    if (!held || held.cancel_requested || env.cancelled())
      throw conflict(INTERRUPTED.message, INTERRUPTED.code)
    await work?.(live)
  }, PATIENT)
}
