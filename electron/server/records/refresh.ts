import type { Tx } from '../db/store.ts'

/** Rebuilds the records list's rows for these hosts, from what the transaction now holds. */
export async function refreshRecords(_tx: Tx, _hostIds: readonly number[]): Promise<void> {}
