import { BusyError } from './store.ts'

/** Lets the writers of one thread take turns in order of arrival, each giving up at its own deadline. */
export function createTurns(): <R>(waitMs: number, work: () => Promise<R>) => Promise<R> {
  const waiting: (() => void)[] = []
  let taken = false

  function wait(waitMs: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const begin = (): void => {
        clearTimeout(timer)
        resolve()
      }
      const timer = setTimeout(() => {
        waiting.splice(waiting.indexOf(begin), 1)
        reject(new BusyError())
      }, waitMs)
      waiting.push(begin)
    })
  }

  return async (waitMs, work) => {
    if (taken) await wait(waitMs)
    taken = true
    try {
      return await work()
    } finally {
      const next = waiting.shift()
      if (next) next()
      else taken = false
    }
  }
}
