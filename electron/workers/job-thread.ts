import { getHeapStatistics } from 'node:v8'
import { parentPort } from 'node:worker_threads'
import { describeError, type Log } from '../server/platform/context.ts'
import { connect } from '../server/platform/db/connect.ts'
import { asApiError } from '../server/platform/http/errors.ts'
import type { TaskEnv, TaskOrder, ThreadMessage } from '../server/platform/threads/protocol.ts'
import { TASKS } from '../server/tasks.ts'

/** Only a thread's end gives its memory back at once, so one that a task has grown past this does not stay. */
const MAX_IDLE_BYTES = 128 * 1024 * 1024

function post(message: ThreadMessage): void {
  parentPort?.postMessage(message)
}

function logAt(level: keyof Log): (message: string) => void {
  return (message) => post({ kind: 'log', level, message })
}

async function runRequestedTask({ task, input, location, site, cancelFlag }: TaskOrder): Promise<unknown> {
  const module = await TASKS[task as keyof typeof TASKS]()
  const run = module.default as (env: TaskEnv, input: unknown) => Promise<unknown>
  const db = await connect(location)
  try {
    const log = { info: logAt('info'), warn: logAt('warn'), error: logAt('error') }
    return await run({ db, site, log, cancelled: () => Atomics.load(cancelFlag, 0) === 1 }, input)
  } finally {
    await db.close()
  }
}

async function obey(order: TaskOrder): Promise<void> {
  try {
    const result = await runRequestedTask(order)
    const heap = getHeapStatistics()
    const stays = heap.total_physical_size + heap.external_memory < MAX_IDLE_BYTES
    post({ kind: 'done', result, stays })
    if (stays) return
  } catch (error) {
    const known = asApiError(error)
    post(
      known
        ? { kind: 'refused', status: known.status, body: known.body, headers: known.headers }
        : { kind: 'failed', stack: describeError(error) },
    )
  }
  // Ends this thread alone, even where the task left a port or a timer open.
  process.exit(0)
}

parentPort?.on('message', (order: TaskOrder) => void obey(order))
