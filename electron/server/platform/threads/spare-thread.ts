/*
 * Starting a thread and loading its code take a fifth of a second, far longer than a small import or export. So the
 * last thread to finish waits a while for the next task, such as the commit after a preview. It holds no connection.
 */
import { Worker } from 'node:worker_threads'

const KEPT_MS = 60_000

let spare: { entry: string; worker: Worker; expiry: NodeJS.Timeout } | undefined

function withoutListeners(worker: Worker): Worker {
  for (const event of ['message', 'error', 'exit']) worker.removeAllListeners(event)
  return worker
}

function endSpare(): void {
  clearTimeout(spare?.expiry)
  void spare?.worker.terminate()
  spare = undefined
}

export function takeThread(entry: string | URL): Worker {
  if (spare?.entry !== String(entry)) return new Worker(entry)
  const { worker, expiry } = spare
  spare = undefined
  clearTimeout(expiry)
  worker.ref()
  return withoutListeners(worker)
}

export function keepThread(entry: string | URL, worker: Worker): void {
  endSpare()
  const forget = (): void => void (spare?.worker === worker && endSpare())
  withoutListeners(worker).on('error', forget).on('exit', forget).unref()
  spare = { entry: String(entry), worker, expiry: setTimeout(forget, KEPT_MS).unref() }
}
