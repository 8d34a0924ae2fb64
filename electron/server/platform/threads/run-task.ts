import type { Transferable } from 'node:worker_threads'
import type { Context } from '../context.ts'
import { ApiError } from '../http/errors.ts'
import type { TaskOrder, ThreadMessage } from './protocol.ts'
import { keepThread, takeThread } from './spare-thread.ts'

/** `server/tasks.ts` adds its table as `loaders`: the platform imports no feature. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Tasks {}

export type TaskName = keyof Tasks['loaders']
type TaskOf<N extends TaskName> = Awaited<ReturnType<Tasks['loaders'][N]>>['default']
type TaskInput<N extends TaskName> = Parameters<TaskOf<N>>[1]
type TaskResult<N extends TaskName> = Awaited<ReturnType<TaskOf<N>>>

export interface TaskOptions {
  signal?: AbortSignal
  /** Buffers and message ports of `input` to hand over, not copy. */
  transfer?: Transferable[]
}

/** Runs a task in a thread of its own, and settles once that thread has let go of the database. */
export function runTask<N extends TaskName>(
  ctx: Context,
  task: N,
  input: TaskInput<N>,
  { signal, transfer }: TaskOptions = {},
): Promise<TaskResult<N>> {
  const cancelFlag = new Int32Array(new SharedArrayBuffer(4))
  const stop = AbortSignal.any([signal, ctx.closing].filter((each) => each !== undefined))
  const cancel = (): void => void Atomics.store(cancelFlag, 0, 1)
  if (stop.aborted) cancel()
  stop.addEventListener('abort', cancel)

  const worker = takeThread(ctx.jobThreadEntry)
  const ended = new Promise<TaskResult<N>>((resolve, reject) => {
    let settle = (): void => reject(new Error(`The ${task} thread ended without a result`))
    worker.on('message', (message: ThreadMessage) => {
      if (message.kind === 'log') ctx.log[message.level](message.message)
      else if (message.kind === 'done') {
        settle = () => resolve(message.result as TaskResult<N>)
        if (!message.stays) return
        keepThread(ctx.jobThreadEntry, worker)
        settle()
      } else if (message.kind === 'refused')
        settle = () => reject(new ApiError(message.status, message.body, message.headers))
      else settle = () => reject(new Error(message.stack))
    })
    worker.on('error', (error) => (settle = () => reject(error)))
    worker.on('exit', () => settle())
    const order: TaskOrder = { task, input, location: ctx.db.location, site: ctx.site, cancelFlag }
    worker.postMessage(order, transfer)
  }).finally(() => stop.removeEventListener('abort', cancel))
  const settled = ended.catch(() => undefined)
  ctx.background(task, settled)
  return ended
}
