import type { ExportFile } from '../../../domain/exports/schemas.ts'
import type { Content } from '../../../sheets/write/zip.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { checkpoint, type JobRow, type Live } from '../../platform/jobs/jobs.ts'

const CHUNK_BYTES = 1024 * 1024
const REPORT_MS = 250

/** Where a running job puts its files and its progress: in the database, for any server process to read. */
export class JobOutput {
  readonly files: ExportFile[] = []
  readonly notes: string[] = []
  readonly #env: TaskEnv
  readonly #job: JobRow
  #progress = 0
  #reportedAt = 0

  constructor(env: TaskEnv, job: JobRow) {
    this.#env = env
    this.#job = job
  }

  /** Call it often: it is also where a job learns that it must stop. */
  async report(fraction: number): Promise<void> {
    this.#progress = Math.min(0.99, Math.max(this.#progress, fraction))
    if (Date.now() - this.#reportedAt >= REPORT_MS) await this.#write()
  }

  /** Stores a file. If it grows past `maxBytes`, nothing of it is kept and the result is false. */
  async add(content: Content, { suffix = '', maxBytes = Infinity } = {}): Promise<boolean> {
    const place = { job_id: this.#job.id, file: this.files.length }
    let pending: Uint8Array[] = []
    let [size, stored] = [0, 0]
    const flush = async (): Promise<void> => {
      const chunk = { ...place, position: stored, content: Buffer.concat(pending) }
      ;[pending, stored] = [[], size]
      await this.#write((db) => db.insertInto('job_files').values(chunk).execute())
    }

    for await (const piece of content) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece
      pending.push(bytes)
      size += bytes.length
      if (size > maxBytes) {
        await this.#write((db) =>
          db
            .deleteFrom('job_files')
            .where('job_id', '=', place.job_id)
            .where('file', '=', place.file)
            .execute(),
        )
        return false
      }
      if (size - stored >= CHUNK_BYTES) await flush()
    }
    if (size > stored) await flush()
    this.files.push({ suffix, size })
    return true
  }

  #write(work?: (db: Live) => Promise<unknown>): Promise<void> {
    this.#reportedAt = Date.now()
    return checkpoint(this.#env, this.#job, this.#progress, work && ((tx) => work(tx.db)))
  }
}
