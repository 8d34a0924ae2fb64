import { sql } from 'kysely'
import type { ServerProgress, ServerStage } from '../../../domain/imports/jobs.ts'
import { BusyError, type Tx } from '../../platform/db/store.ts'
import type { LiveTables } from '../../platform/db/tables.ts'
import { writeAs, type Writer } from '../../store/changes/writer.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { checkpoint } from '../../platform/jobs/jobs.ts'
import type { RunJob } from './run-input.ts'

const WRITER_POLL_MS = 300
const FIRST_ESTIMATE_MS = 700
/** Keeps the indexes that an import fills at random places out of the write-ahead log until the commit. */
const LARGE_CACHE = `pragma cache_size = -${48 * 1024}`

/** The part of the whole run that a stage takes, from and to. */
export type Span = readonly [number, number]

/** An upload's first stage. */
export const READING: Span = [0, 0.35]

export function partOf([from, to]: Span, [start, end]: Span): Span {
  return [from + (to - from) * start, from + (to - from) * end]
}

/** One preview, commit, undo or redo, in its thread. */
export class Run {
  readonly env: TaskEnv
  readonly input: RunJob
  leavesLog = false
  #startedAt = performance.now()
  #progress: ServerProgress | null = null

  constructor(env: TaskEnv, input: RunJob) {
    this.env = env
    this.input = input
  }

  /** Notes the progress, which the next `checkpoint` publishes. */
  advance(stage: ServerStage, done: number, total: number, [from, to]: Span): void {
    const fraction = from + (to - from) * (total > 0 ? done / total : 0)
    const elapsed = performance.now() - this.#startedAt
    const known = stage !== 'waiting' && fraction > 0.02 && elapsed > FIRST_ESTIMATE_MS
    const seconds_left = known ? Math.ceil((elapsed * (1 - fraction)) / fraction / 1000) : null
    this.#progress = { stage, done, total, fraction, seconds_left }
  }

  /** Throws if the job was cancelled or given up for dead, or the server is closing. Else runs `work` on the job's rows. */
  checkpoint(work?: (live: Tx<LiveTables>) => Promise<unknown>): Promise<void> {
    return checkpoint(this.env, { id: this.input.jobId, run_id: this.input.runId }, this.#progress, work)
  }

  report(stage: ServerStage, done: number, total: number, span: Span): Promise<void> {
    this.advance(stage, done, total, span)
    return this.checkpoint()
  }

  /** The commit would copy SQLite's log into the database's file before it returned. That is left to `settleLog`. */
  async leaveLog(writer: Writer): Promise<void> {
    this.leavesLog = writer.dialect === 'sqlite'
    if (this.leavesLog) await sql`pragma wal_autocheckpoint = 0`.execute(writer.db)
  }

  /** One transaction on the records, after waiting for as long as another import holds them. */
  async write<R>(work: (writer: Writer) => Promise<R>): Promise<R> {
    const { userId, workstation } = this.input.importer
    for (let begun = false; ;) {
      const askedAt = performance.now()
      try {
        return await writeAs(
          this.env,
          { userId, workstation },
          async (writer) => {
            begun = true
            if (writer.dialect === 'sqlite') await sql.raw(LARGE_CACHE).execute(writer.db)
            const result = await work(writer)
            await this.checkpoint()
            return result
          },
          { waitMs: WRITER_POLL_MS },
        )
      } catch (error) {
        if (begun || !(error instanceof BusyError)) throw error
      }
      this.#startedAt += performance.now() - askedAt
      const reached = this.#progress?.fraction ?? 0
      await this.report('waiting', 0, 0, [reached, reached])
    }
  }
}
