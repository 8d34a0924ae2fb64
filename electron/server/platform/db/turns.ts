import { Mutex, withTimeout } from 'async-mutex'
import { BusyError } from './store.ts'

/** Lets the writers of one thread take turns in order of arrival, each giving up at its own deadline. */
export function createTurns(): <R>(waitMs: number, work: () => Promise<R>) => Promise<R> {
  const writer = new Mutex()
  return (waitMs, work) => withTimeout(writer, waitMs, new BusyError()).runExclusive(work)
}
