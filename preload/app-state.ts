import type { ErrorData } from '../electron/domain/app-error.ts'
import type { RestoreNotice } from '../electron/domain/backups/recovery.ts'
import type { Unsent } from '../electron/domain/field/unsent.ts'
import type { ProxyState } from '../electron/domain/session/proxy.ts'
import type { ServerChange } from '../electron/domain/session/server-change.ts'
import type { ServerTrouble } from '../electron/domain/session/server-trouble.ts'
import type { SessionUser } from '../electron/domain/session/user.ts'
import type { SharingStatus } from '../electron/domain/sharing/status.ts'

export type ConnectionMode = 'local' | 'example' | 'remote' | 'field'
export type ColorScheme = 'auto' | 'light' | 'dark'

export interface ConnectionState {
  /** Null until the first run has made a choice. */
  mode: ConnectionMode | null
  /** A remote server's address, or that of a field copy's lab. */
  url: string | null
  /** Set when that server is a paired computer. */
  lab: { computer: string; address: string; pairingCode: string } | null
  status: 'unset' | 'starting' | 'needs-admin' | 'ready' | 'restarting' | 'unreachable' | 'failed'
  /** Why the status is `failed`. */
  failure: ErrorData | null
  /** Why the status is `unreachable`, where that is known. */
  trouble: ServerTrouble | null
  /** Empty on a base server. */
  capabilities: string[]
  /** Whether the server can send e-mail. */
  mail: boolean
}

export interface DatabaseState {
  folder: string
  /** Every system account of this computer may open it. */
  allAccounts: boolean
  /** How this account can join the others: by giving them its database, or by leaving it for theirs. */
  offer: 'move' | 'switch' | null
  /** The other system accounts that open a database of their own. */
  keptApartBy: string[]
}

/** The field copy that this computer holds. It is in use when the connection's mode says so. */
export interface FieldState {
  /** Null while that is not known. */
  unsent: Unsent | null
  lastSyncAt: string | null
  revoked: boolean
  syncing: boolean
  /** Why the last try at a sync failed. */
  trouble: { outOfReach: boolean; message: string } | null
}

export interface SessionState {
  user: SessionUser | null
  locked: boolean
  validating: boolean
  /** The last session ended because the server refused its token. */
  expired: boolean
  /** False when there is no keychain, so the sign-in lasts only until the app closes. */
  keychain: boolean
}

/** All that the window knows of the main process, pushed whole on every change. */
export interface AppState {
  version: string
  connection: ConnectionState
  /** Null unless the data is on this computer. */
  database: DatabaseState | null
  field: FieldState | null
  session: SessionState
  settings: { colorScheme: ColorScheme; idleMinutes: number }
  /** What the machine's policy file has fixed. */
  managed: { server: boolean; idleMinutes: boolean }
  proxy: ProxyState
  /** Work that stops if the person leaves, as pt-BR phrases. */
  runningWork: string[]
  /** A save is waiting for an import to finish. */
  waitingForImport: boolean
  /** Set when the present server replaced another, so that each person must confirm it. */
  serverChange: ServerChange | null
  /** This computer's own database has records, and another one is in use. */
  localRecords: boolean
  /** A restore has just ended well. */
  restored: RestoreNotice | null
  /** Of the embedded database, with the local network. */
  sharing: SharingStatus
}
