import type { ErrorData } from '../app-error.ts'

/** What the main process and the embedded server say over their private port. */
export type ToServer =
  | { type: 'start'; dataDir: string; example: boolean }
  | { type: 'create-admin'; admin: { name: string; email: string; institution: string; password: string } }
  | { type: 'stop' }

export interface ServerStarted {
  url: string
  databaseId: string
  hasUsers: boolean
}

export type FromServer =
  | ({ type: 'started' } & ServerStarted)
  | { type: 'refused'; error: ErrorData }
  | { type: 'admin-created'; error?: ErrorData }
  | { type: 'log'; level: 'info' | 'warn' | 'error'; message: string }
