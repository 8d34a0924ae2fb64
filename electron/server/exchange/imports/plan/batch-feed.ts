/* A preview may start before the file is all sent: it plans the hosts' batch 0 while the samples' batch 3 is on its way. */
import { setTimeout as sleep } from 'node:timers/promises'
import type { Entity } from '../../../../domain/catalogue/entities.ts'
import { IMPORT_ORDER } from '../../../../domain/imports/mapping.ts'
import type { ImportBatch } from '../../../../domain/imports/rows.ts'
import { badRequest } from '../../../platform/http/errors.ts'
import { selectJob } from '../../../platform/jobs/jobs.ts'
import type { Run } from '../run.ts'
import { listBatches, readStored } from '../staging.ts'

const POLL_MS = { first: 4, slowest: 250 }
/** Longer than a client waits for one batch to go up. */
const PATIENCE_MS = 150_000

/** Hands a preview its staged batches, entity by entity. While more are to come, it waits for them. */
export class BatchFeed {
  readonly #run: Run
  readonly #taken = new Set<number>()
  #staged: Awaited<ReturnType<typeof listBatches>> = []
  #complete = false

  constructor(run: Run) {
    this.#run = run
  }

  /** Of the batches that have arrived. */
  get rows(): number {
    return this.#staged.reduce((rows, { row_count }) => rows + row_count, 0)
  }

  /** Call it for each entity in `IMPORT_ORDER`. */
  async *of(entity: Entity): AsyncGenerator<ImportBatch> {
    const later = IMPORT_ORDER.slice(IMPORT_ORDER.indexOf(entity) + 1)
    for (let since = performance.now(); ;) {
      if (!this.#complete) await this.#look()
      const waiting = this.#staged.filter(({ number }) => !this.#taken.has(number))
      if (waiting.some((batch) => batch.entity !== entity && !later.includes(batch.entity)))
        throw badRequest(
          'Com a comparação já iniciada, envie os lotes na ordem das abas do template.',
          'batch_order',
        )
      const next = waiting.find((batch) => batch.entity === entity)
      if (next) {
        this.#taken.add(next.number)
        yield await readStored<ImportBatch>(
          this.#run.env.db.live.read,
          'import_batches',
          this.#run.input.jobId,
          next.number,
        )
        since = performance.now()
      } else if (this.#complete || waiting.length > 0) return
      else await this.#pause(performance.now() - since)
    }
  }

  async #look(): Promise<void> {
    const { env, input } = this.#run
    const job = await selectJob(env.db.live.read, input.jobId)
    if (job?.run_id !== input.runId || job.cancel_requested || env.cancelled()) await this.#run.checkpoint()
    this.#complete = !job?.awaits_input
    // Batches in flight may overtake one another: those after a gap wait for it to be filled.
    this.#staged = (await listBatches(env.db.live.read, input.jobId)).filter(
      ({ number }, index) => number === index,
    )
  }

  #pause(waitedMs: number): Promise<void> {
    if (waitedMs > PATIENCE_MS)
      throw badRequest(
        'As linhas deixaram de chegar ao servidor. Envie o arquivo de novo.',
        'missing_batches',
      )
    return sleep(Math.min(POLL_MS.first + waitedMs / 20, POLL_MS.slowest))
  }
}
