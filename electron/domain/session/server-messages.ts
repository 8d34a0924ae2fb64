import type { CodeRecovery } from '../accounts/recovery-code.ts'
import type { ErrorData } from '../app-error.ts'
import type { SharingStatus } from '../sharing/status.ts'

/** What only the app that runs a database may ask of it, so no HTTP route offers it. */
export type PrivateRequest =
  | { type: 'create-admin'; admin: { name: string; email: string; institution: string; password: string } }
  | { type: 'recover-account'; recovery: CodeRecovery }
  | { type: 'share'; enabled: boolean }
  | { type: 'mark-moved'; at: string | null }

/** What the main process and the embedded server say over their private port. */
export type ToServer =
  { type: 'start'; dataDir: string; example: boolean; mayShare: boolean } | PrivateRequest | { type: 'stop' }

export interface ServerStarted {
  url: string
  databaseId: string
  hasUsers: boolean
  /** Lets this app sync a field copy while nobody is signed in. */
  launchKey: string
}

export type FromServer =
  | ({ type: 'started' } & ServerStarted)
  | { type: 'refused'; error: ErrorData }
  | { type: 'answered'; error?: ErrorData }
  | { type: 'sharing'; status: SharingStatus }
  | { type: 'log'; level: 'info' | 'warn' | 'error'; message: string }
