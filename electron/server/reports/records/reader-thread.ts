import { once } from 'node:events'
import { MessageChannel, type MessagePort } from 'node:worker_threads'
import type { Context } from '../../platform/context.ts'
import { ApiError } from '../../platform/http/errors.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import type { ReadName, ReadOrder, ReadResult } from './reads.ts'

const IDLE_MS = 5 * 60_000

function stopping(): ApiError {
  return new ApiError(503, { detail: 'O servidor está sendo encerrado.', code: 'closing' })
}

/** A thread with its own connection. It starts with the first read, and ends when idle or when the server closes. */
export class ReaderThread {
  readonly #ctx: Context
  #running: { port: MessagePort; ended: Promise<void> } | null = null
  #queue: Promise<unknown> = Promise.resolve()
  #idle: NodeJS.Timeout | undefined

  constructor(ctx: Context) {
    this.#ctx = ctx
    ctx.closing.addEventListener('abort', () => void this.#queue.then(() => this.#stop()))
  }

  /** Runs `turn` when the reads before it are done, so that it can still decide not to read. */
  enqueue<R>(
    turn: (read: <N extends ReadName>(order: ReadOrder<N>) => Promise<ReadResult<N>>) => Promise<R>,
  ): Promise<R> {
    if (this.#ctx.closing.aborted) return Promise.reject(stopping())
    const result = this.#queue.then(() => turn((order) => this.#read(order)))
    this.#queue = result.catch(() => undefined)
    return result
  }

  async #read<N extends ReadName>(order: ReadOrder<N>): Promise<ReadResult<N>> {
    clearTimeout(this.#idle)
    const { port, ended } = (this.#running ??= this.#start())
    // Racing against `ended` itself would hold every result for as long as the thread lives.
    const closed = new AbortController()
    const onClose = (): void => closed.abort()
    port.once('close', onClose).postMessage(order)
    try {
      const [result] = (await once(port, 'message', { signal: closed.signal })) as [ReadResult<N>]
      this.#idle = setTimeout(() => this.#stop(), IDLE_MS).unref()
      return result
    } catch {
      await ended
      throw stopping()
    } finally {
      port.off('close', onClose)
    }
  }

  #start(): { port: MessagePort; ended: Promise<void> } {
    const { port1: port, port2 } = new MessageChannel()
    port.once('close', () => {
      if (this.#running?.port === port) this.#running = null
    })
    const ended = runTask(this.#ctx, 'records', port2, { transfer: [port2] })
    ended.catch(() => port.close())
    return { port, ended }
  }

  #stop(): void {
    clearTimeout(this.#idle)
    this.#running?.port.close()
    this.#running = null
  }
}
