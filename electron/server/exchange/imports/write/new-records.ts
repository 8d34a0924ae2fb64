import { on } from 'node:events'
import { rm } from 'node:fs/promises'
import { MessageChannel, type MessagePort } from 'node:worker_threads'
import type { Kysely } from 'kysely'
import type { Tables } from '../../../platform/db/tables.ts'
import { listDefinitions } from '../../../store/list/list-schema.ts'
import {
  copyScratch,
  detachScratch,
  insertWords,
  type ListSchema,
  scratchFile,
} from '../../../store/list/prepared.ts'
import { lastSeq } from '../../../store/list/refresh.ts'
import type { TaskEnv } from '../../../platform/threads/protocol.ts'
import { runTask } from '../../../platform/threads/run-task.ts'
import type { PlanHeader } from '../plan/steps.ts'
import type { Run } from '../run.ts'
import type { ReservedPlan } from './ready-steps.ts'

/** With fewer new hosts, the second thread saves nothing. */
export const SECOND_THREAD_FROM_HOSTS = 500
/** The second thread holds all the new rows at once, which for the largest files would be too much memory. */
const SECOND_THREAD_UP_TO_ROWS = 150_000

export interface FlattenOrder {
  source: ReservedPlan
  file: string
  schema: ListSchema
}

/** After the last part comes null, once the scratch database is whole. */
export interface Part {
  hosts: number
  rows: number
  /** Each row's `search_text`, as JSON. */
  texts: string
}

interface Helper {
  port: MessagePort
  ended: Promise<void>
}

let spare: Helper | undefined

function startHelper(env: TaskEnv): Helper {
  const { port1: port, port2 } = new MessageChannel()
  const helper = { port, ended: runTask(env, 'flatten', port2, { transfer: [port2] }) }
  void helper.ended.catch(() => spare === helper && (spare = undefined))
  return helper
}

function stopHelper({ port, ended }: Helper): Promise<void> {
  port.close()
  return ended.catch(() => undefined)
}

/** Runs `work` with a second thread ready for its first large commit: a start takes as long as a part of that. */
export async function withSpareHelper(env: TaskEnv, work: () => Promise<void>): Promise<void> {
  if (env.db.dialect === 'sqlite') spare = startHelper(env)
  try {
    await work()
  } finally {
    if (spare) await stopHelper(spare)
  }
}

/** The list's rows for the hosts that a plan creates, made by a second thread while this one writes the entities. */
export class NewRecords {
  readonly hosts: number
  /** The list had no row, so the scratch database brings its indexes. */
  readonly indexed: boolean
  readonly #db: Kysely<Tables>
  readonly #order: FlattenOrder
  readonly #helper: Helper
  readonly #messages: AsyncIterator<unknown[]>

  /** Null where the rows are better made from the database. */
  static async start(
    run: Run,
    db: Kysely<Tables>,
    plan: PlanHeader,
    source: ReservedPlan,
  ): Promise<NewRecords | null> {
    const { location } = run.env.db
    const hosts = plan.counts.entities.host.created
    const pays = hosts >= SECOND_THREAD_FROM_HOSTS && plan.counts.total.created <= SECOND_THREAD_UP_TO_ROWS
    if (!pays || !('dataDir' in location)) return null
    const tables = await listDefinitions(db, 'table')
    const indexes = (await lastSeq(db)) === 0 ? await listDefinitions(db, 'index') : []
    const schema = { tables: tables.map(({ sql }) => sql), indexes: indexes.map(({ sql }) => sql) }
    const file = scratchFile(location.dataDir, run.order.runId)
    return new NewRecords(run.env, db, hosts, { source, file, schema })
  }

  private constructor(env: TaskEnv, db: Kysely<Tables>, hosts: number, order: FlattenOrder) {
    this.hosts = hosts
    this.indexed = order.schema.indexes.length > 0
    this.#db = db
    this.#order = order
    this.#helper = spare ?? startHelper(env)
    spare = undefined
    this.#messages = on(this.#helper.port, 'message', { close: ['close'] })
    this.#helper.port.postMessage(order)
  }

  /** `onPart` is told of the hosts and the rows that are done. */
  async insert(onPart: (hosts: number, lastSeq: number) => Promise<void>): Promise<void> {
    const afterSeq = await lastSeq(this.#db)
    let [hosts, rows] = [0, 0]
    for (let part = await this.#next(); part; part = await this.#next()) {
      await insertWords(this.#db, part.texts, afterSeq + rows)
      await onPart((hosts += part.hosts), afterSeq + (rows += part.rows))
    }
    await copyScratch(this.#db, this.#order.file, afterSeq)
  }

  /** After the transaction has ended. It never rejects: the import may be committed, and a file left is swept later. */
  async dispose(): Promise<void> {
    await stopHelper(this.#helper)
    await detachScratch(this.#db)
      .then(() => rm(this.#order.file, { force: true }))
      .catch(() => undefined)
  }

  async #next(): Promise<Part | null> {
    const next = await this.#messages.next()
    if (!next.done) return next.value[0] as Part | null
    await this.#helper.ended
    throw new Error('The thread that flattens records ended before its last part')
  }
}
