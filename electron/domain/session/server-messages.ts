import type { CodeRecovery } from '../accounts/recovery-code.ts'
import type { ErrorData } from '../app-error.ts'

/** What only the app that runs a database may ask of it, so no HTTP route offers it. */
export type PrivateRequest =
  | { type: 'create-admin'; admin: { name: string; email: string; institution: string; password: string } }
  | { type: 'recover-account'; recovery: CodeRecovery }

/** What the main process and the embedded server say over their private port. */
export type ToServer =
  { type: 'start'; dataDir: string; example: boolean } | PrivateRequest | { type: 'stop' }

export interface ServerStarted {
  url: string
  databaseId: string
  hasUsers: boolean
}

export type FromServer =
  | ({ type: 'started' } & ServerStarted)
  | { type: 'refused'; error: ErrorData }
  | { type: 'answered'; error?: ErrorData }
  | { type: 'log'; level: 'info' | 'warn' | 'error'; message: string }
