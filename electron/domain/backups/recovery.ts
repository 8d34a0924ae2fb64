import { counted } from '../counts.ts'
import type { Copy } from './schemas.ts'

/** Where a restored database got its accounts: a copy made at `as_of` or, when that is null, the replaced database. */
export interface AccountsSource {
  as_of: string | null
}

/** The attachments whose files a restore could not find. `list` is the path of a text file that names them. */
export interface MissingAttachments {
  count: number
  list: string
}

export interface RestoreOutcome {
  missing: MissingAttachments | null
  /** Where the replaced database is kept; null when there was none. */
  replaced: { path: string; sound: boolean } | null
  /** Null when the restored file alone had any. */
  accounts: AccountsSource | null
}

/** What the window says after a restore. */
export interface RestoreNotice {
  accounts: RestoreOutcome['accounts']
  missing: RestoreOutcome['missing']
  /** The replaced database, when it can be restored in its turn. */
  replaced: Copy | null
  /** Of a lab that came from another computer: whether its keys came too. */
  keys: 'carried' | 'left' | null
}

export function describeAccounts(source: AccountsSource | null, format: (instant: string) => string): string {
  if (!source) return 'As contas e as senhas são as do arquivo restaurado.'
  return source.as_of
    ? `As contas e as senhas são as de ${format(source.as_of)}, as mais recentes que puderam ser lidas.`
    : 'As contas e as senhas continuam as atuais.'
}

export function describeMissing({ count, list }: MissingAttachments): string {
  return `${counted(count, 'anexo ficou', 'anexos ficaram')} sem arquivo: veja a lista em ${list}. Para recuperar os arquivos, restaure de novo com a pasta de anexos ao lado da cópia.`
}

/** What the main process asks of the recovery process, which works on a data folder whose server may be down. */
export type RecoveryRequest =
  | { action: 'list'; dataDir: string }
  | { action: 'require-unused'; dataDir: string }
  | { action: 'find-keys'; path: string }
  | { action: 'check'; path: string; passphrase?: string }
  | { action: 'restore'; dataDir: string; path: string; passphrase?: string }
  | { action: 'pack'; dataDir: string; folder: string; passphrase: string }

export interface RecoveryValues {
  /** What the folder has to restore from, newest first. */
  list: (Copy & { path: string })[]
  'require-unused': undefined
  'find-keys': boolean
  check: undefined
  restore: { outcome: RestoreOutcome; copies: RecoveryValues['list'] }
  /** The backup's path. */
  pack: string
}

export type RecoveryReply<Action extends keyof RecoveryValues = keyof RecoveryValues> =
  { value: RecoveryValues[Action] } | { failure: string }
