import { on } from 'node:events'
import type { MessagePort } from 'node:worker_threads'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { type ReadOrder, runRead } from './reads.ts'

/** Answers reads, one after another, until the port closes. A read that fails ends the thread with its error. */
export default async function run({ db }: TaskEnv, port: MessagePort): Promise<void> {
  for await (const [order] of on(port, 'message', { close: ['close'] }))
    port.postMessage(await runRead(db.read, order as ReadOrder))
}
