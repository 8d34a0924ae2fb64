import type { Backup } from './schemas.ts'

/** What the main process asks of the recovery process, which works on a data folder whose server may be down. */
export type RecoveryRequest =
  { action: 'list'; dataDir: string } | { action: 'check' | 'restore'; dataDir: string; path: string }

/** The backups that the folder knows of after the action, or why it failed. */
export type RecoveryReply = { backups: (Backup & { path: string })[] } | { failure: string }
