import type { Log } from '../context.ts'
import type { Database, DatabaseLocation } from '../db/store.ts'

/** What a task is given in its thread. */
export interface TaskEnv {
  /** The thread's own connections. */
  db: Database
  site: string
  log: Log
  /** True once the task was cancelled or the server began to close. It can be asked in the midst of synchronous work. */
  cancelled(): boolean
}

export interface TaskOrder {
  task: string
  input: unknown
  location: DatabaseLocation
  site: string
  cancelFlag: Int32Array
}

export type ThreadMessage =
  | { kind: 'log'; level: keyof Log; message: string }
  /** A thread that `stays` takes another order. Every other ending is followed by the thread's exit. */
  | { kind: 'done'; result: unknown; stays: boolean }
  | { kind: 'refused'; status: number; body: Record<string, unknown>; headers: Record<string, string> }
  | { kind: 'failed'; stack: string }
