import { generalError } from '../../domain/app-error.ts'
import type { ImportBatch } from '../../domain/imports/rows.ts'

/** The batches of a check that is still running, for one reader. */
export class SettledBatches {
  readonly #queue: Iterator<ImportBatch, unknown>[] = []
  #state: 'running' | 'complete' | 'failed' = 'running'
  #wake: (() => void) | undefined

  readonly add = (batches: Iterable<ImportBatch>): void => {
    this.#queue.push(batches[Symbol.iterator]())
    this.#wake?.()
  }

  end(state: 'complete' | 'failed'): void {
    this.#state = state
    this.#wake?.()
  }

  /** Null after the last. Rejects if the check failed, so that a part of a file is never taken for the whole. */
  async next(): Promise<ImportBatch | null> {
    for (;;) {
      if (this.#state === 'failed') throw generalError('CANCELLED')
      const step = this.#queue[0]?.next()
      if (step?.done) this.#queue.shift()
      else if (step) return step.value
      else if (this.#state === 'complete') return null
      else await new Promise<void>((resolve) => (this.#wake = resolve))
    }
  }
}
