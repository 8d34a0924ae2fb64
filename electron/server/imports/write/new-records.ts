import { on } from 'node:events'
import { MessageChannel, type MessagePort } from 'node:worker_threads'
import type { Tx } from '../../db/store.ts'
import { insertPrepared, type PreparedRecords } from '../../records/prepared.ts'
import { runTask } from '../../threads/run-task.ts'
import type { PlanHeader } from '../plan/steps.ts'
import type { Run } from '../run.ts'
import type { Reservation } from './numbering.ts'

/** With fewer new hosts, the second thread takes longer to start than it saves. */
export const SECOND_THREAD_FROM_HOSTS = 2500
/** It holds a part of every new row, which for the largest files would be too much memory. */
const SECOND_THREAD_UP_TO_ROWS = 150_000

export interface FlattenOrder {
  jobId: string
  userId: number
  reservation: Reservation
  /** Carries the parts one way, and word that each was taken the other. */
  port: MessagePort
}

export interface Part {
  hosts: number
  records: PreparedRecords
}

/** The list's rows for the hosts that a plan creates, made by a second thread while this one writes the entities. */
export class NewRecords {
  readonly hosts: number
  readonly #port: MessagePort
  readonly #parts: AsyncIterator<unknown[]>
  readonly #ended: Promise<void>

  /** Null where the rows are better made from the database. */
  static start(run: Run, plan: PlanHeader, reservation: Reservation): NewRecords | null {
    const hosts = plan.counts.entities.host.created
    const pays =
      run.env.db.dialect === 'sqlite' &&
      hosts >= SECOND_THREAD_FROM_HOSTS &&
      plan.counts.total.created <= SECOND_THREAD_UP_TO_ROWS
    return pays ? new NewRecords(run, hosts, reservation) : null
  }

  private constructor({ env, order }: Run, hosts: number, reservation: Reservation) {
    const { port1, port2: port } = new MessageChannel()
    this.hosts = hosts
    this.#port = port1
    this.#parts = on(port1, 'message', { close: ['close'] })
    const input: FlattenOrder = { jobId: order.jobId, userId: order.importer.userId, reservation, port }
    this.#ended = runTask(env, 'flatten', input, { transfer: [port] })
  }

  /** Inserts the next part, and says how many hosts it held. */
  async insertNext(tx: Tx): Promise<number> {
    const next = await this.#parts.next()
    if (next.done) {
      await this.#ended
      throw new Error('The thread that flattens records ended before its last part')
    }
    this.#port.postMessage('taken')
    const [{ hosts, records }] = next.value as [Part]
    await insertPrepared(tx, records)
    return hosts
  }

  close(): void {
    this.#port.close()
  }
}
