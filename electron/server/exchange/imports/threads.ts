import { MessageChannel, type MessagePort } from 'node:worker_threads'
import type { Context } from '../../platform/context.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import type { Answer, Ending, Order } from './order.ts'

const SPARE_MS = 120_000

interface Thread {
  port: MessagePort
  ended: Promise<void>
  timer?: NodeJS.Timeout
}

/** Starting a thread takes as long as a small import, so one waits for the next order. It holds nothing of any job. */
const spares = new WeakMap<Context, Thread>()

function openThread(ctx: Context): Thread {
  const { port1: port, port2 } = new MessageChannel()
  const close = (): void => port.close()
  const thread: Thread = { port, ended: runTask(ctx, 'imports', port2, { transfer: [port2] }) }
  if (ctx.closing.aborted) close()
  ctx.closing.addEventListener('abort', close)
  void thread.ended
    .catch(() => undefined)
    .then(() => {
      ctx.closing.removeEventListener('abort', close)
      clearTimeout(thread.timer)
      if (spares.get(ctx) === thread) spares.delete(ctx)
    })
  return thread
}

function takeThread(ctx: Context): Thread {
  const thread = spares.get(ctx) ?? openThread(ctx)
  spares.delete(ctx)
  clearTimeout(thread.timer)
  return thread
}

function keepAsSpare(ctx: Context, thread: Thread): void {
  if (spares.has(ctx)) return thread.port.close()
  spares.set(ctx, thread)
  thread.timer = setTimeout(() => takeThread(ctx).port.close(), SPARE_MS).unref()
}

/** Resolves with null when the server closed before the thread could answer. */
export async function runOrder(ctx: Context, order: Order): Promise<Ending | null> {
  const thread = takeThread(ctx)
  // A file is handed over rather than copied, unless it is so small that it shares Node's pool of buffers.
  const file =
    order.kind === 'upload' && order.data.byteLength === order.data.buffer.byteLength && order.data.buffer
  thread.port.postMessage(order, file instanceof ArrayBuffer ? [file] : [])
  const answered = Promise.withResolvers<Answer>()
  thread.port.once('message', answered.resolve)
  const answer = await Promise.race([answered.promise, thread.ended])
  if (answer?.reusable) keepAsSpare(ctx, thread)
  else thread.port.close()
  return answer?.ending ?? null
}
