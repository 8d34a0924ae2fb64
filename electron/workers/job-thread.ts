import { parentPort, workerData } from 'node:worker_threads'
import { describeError, type Log } from '../server/platform/context.ts'
import { connect } from '../server/platform/db/connect.ts'
import { asApiError } from '../server/platform/http/errors.ts'
import type { TaskEnv, ThreadData, ThreadMessage } from '../server/platform/threads/protocol.ts'
import { TASKS } from '../server/tasks.ts'

function post(message: ThreadMessage): void {
  parentPort?.postMessage(message)
}

function logAt(level: keyof Log): (message: string) => void {
  return (message) => post({ kind: 'log', level, message })
}

async function runRequestedTask({ task, input, location, site, cancelFlag }: ThreadData): Promise<unknown> {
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

runRequestedTask(workerData as ThreadData)
  .then((result) => post({ kind: 'done', result }))
  .catch((error: unknown) => {
    const known = asApiError(error)
    post(
      known
        ? { kind: 'refused', status: known.status, body: known.body, headers: known.headers }
        : { kind: 'failed', stack: describeError(error) },
    )
  })
  // Ends this thread alone, even where the task left a port or a timer open.
  .finally(() => process.exit(0))
