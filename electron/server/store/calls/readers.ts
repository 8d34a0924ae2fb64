import { once } from 'node:events'
import { MessageChannel, type MessagePort } from 'node:worker_threads'
import { Mutex, Semaphore } from 'async-mutex'
import { LRUCache } from 'lru-cache'
import type { EndpointName } from '../../../domain/api/table.ts'
import type { Context } from '../../platform/context.ts'
import { ApiError } from '../../platform/http/errors.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import type { RequestHead } from './routes.ts'

const MAX_THREADS = 9
/** A page of rows, its counts and its map come at once. */
const THREADS_PER_PERSON = 3
const IDLE_MS = 5 * 60_000
/** A read that has run this long gets a spare thread started, which the next person then need not wait for. */
const SPARE_AFTER_MS = 250

export interface ReadOrder {
  name: EndpointName
  actor: unknown
  params: unknown
  query: unknown
  request: RequestHead
}

/** A reply is handed over as bytes: copying 50,000 rows and writing them out would hold up the request thread. */
export type ReadAnswer =
  { json: Uint8Array<ArrayBuffer> } | { refusal: ConstructorParameters<typeof ApiError> } | { fault: string }

interface Thread {
  port: MessagePort
  /** Aborted, with the cause, when the thread has ended. */
  ended: AbortSignal
  expiry?: NodeJS.Timeout
}

const stopping = () => new ApiError(503, { detail: 'O servidor está sendo encerrado.', code: 'closing' })

/**
 * The threads that answer long endpoints, each with its own connection. Nobody can take them all: while Ana's three
 * searches run, her fourth waits, and Bruno's starts at once.
 */
export class Readers {
  readonly #ctx: Context
  readonly #threads = new Semaphore(MAX_THREADS)
  readonly #shares = new LRUCache({ max: 1000, memoMethod: (_: string) => new Semaphore(THREADS_PER_PERSON) })
  readonly #turns = new LRUCache({ max: 1000, memoMethod: (_: string) => new Mutex() })
  #idle: Thread[] = []

  constructor(ctx: Context) {
    this.#ctx = ctx
    ctx.closing.addEventListener('abort', () => this.#idle.splice(0).forEach(({ port }) => port.close()))
  }

  /** A person's reads of one endpoint take turns, so that those abandoned while typing on are never run. */
  read(person: string, order: ReadOrder, abandoned: () => boolean): Promise<Buffer> {
    const run = () => {
      if (this.#ctx.closing.aborted) throw stopping()
      if (abandoned()) throw new ApiError(499, { detail: 'Solicitação cancelada.' })
      return this.#run(order)
    }
    return this.#turns
      .memo(`${person} ${order.name}`)
      .runExclusive(() => this.#shares.memo(person).runExclusive(() => this.#threads.runExclusive(run)))
  }

  keepSpare(): void {
    if (this.#idle.length === 0 && !this.#threads.isLocked()) this.#rest(this.#start())
  }

  async #run(order: ReadOrder): Promise<Buffer> {
    const thread = this.#idle.pop() ?? this.#start()
    clearTimeout(thread.expiry)
    const spare = setTimeout(() => this.keepSpare(), SPARE_AFTER_MS)
    try {
      thread.port.postMessage(order)
      const [answer] = (await once(thread.port, 'message', { signal: thread.ended })) as [ReadAnswer]
      if ('json' in answer) return Buffer.from(answer.json.buffer)
      throw 'refusal' in answer ? new ApiError(...answer.refusal) : new Error(answer.fault)
    } catch (error) {
      throw thread.ended.aborted ? thread.ended.reason : error
    } finally {
      clearTimeout(spare)
      this.#rest(thread)
    }
  }

  #start(): Thread {
    const { port1: port, port2 } = new MessageChannel()
    const end = new AbortController()
    const thread = { port, ended: end.signal }
    void runTask(this.#ctx, 'reads', port2, { transfer: [port2] })
      .then(stopping, (error: unknown) => error)
      .then((cause) => {
        this.#stop(thread)
        end.abort(cause)
      })
    return thread
  }

  #rest(thread: Thread): void {
    if (this.#ctx.closing.aborted || thread.ended.aborted) return this.#stop(thread)
    thread.expiry = setTimeout(() => this.#stop(thread), IDLE_MS).unref()
    this.#idle.push(thread)
  }

  #stop(thread: Thread): void {
    this.#idle = this.#idle.filter((other) => other !== thread)
    thread.port.close()
  }
}
