import type { Kysely, Selectable } from 'kysely'
import { printedSamplesSchema } from '../../../domain/preprinted/batch.ts'
import type { Tables } from '../../platform/db/tables.ts'

export function parseBatch(row: Selectable<Tables['label_batches']>) {
  return { ...row, samples: printedSamplesSchema.parse(JSON.parse(row.samples)) }
}

export type StoredBatch = ReturnType<typeof parseBatch>

/** Newest first: everyone's, or those that these people printed. A lab makes a few for each trip. */
export async function readBatches(db: Kysely<Tables>, ownerIds?: readonly number[]): Promise<StoredBatch[]> {
  const all = db.selectFrom('label_batches').selectAll().orderBy('created_at', 'desc').orderBy('id', 'desc')
  return (await (ownerIds ? all.where('created_by_id', 'in', ownerIds) : all).execute()).map(parseBatch)
}
