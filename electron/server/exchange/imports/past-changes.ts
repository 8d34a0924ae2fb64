import type { Kysely } from 'kysely'
import type { Entity, LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { slices } from './look-up.ts'

export interface PastChange {
  eventId: number
  /** Null for a change made by hand. */
  importId: number | null
  before: LooseValues
  after: LooseValues
}

export function readValuesJson(json: string | null): LooseValues {
  return JSON.parse(json ?? '{}') as LooseValues
}

/** The changes that history holds of each row, oldest first. */
export async function readChanges(
  db: Kysely<Tables>,
  entity: Entity,
  ids: readonly number[],
): Promise<Map<number, PastChange[]>> {
  const changes = new Map<number, PastChange[]>()
  for (const slice of slices(ids)) {
    const events = await db
      .selectFrom('history')
      .select(['id', 'entity_id', 'import_id', 'before', 'after'])
      .where('entity', '=', entity)
      .where('entity_id', 'in', slice)
      .where('before', 'is not', null)
      .execute()
    for (const { id, entity_id, import_id, before, after } of events.sort((a, b) => a.id - b.id)) {
      const change = {
        eventId: id,
        importId: import_id,
        before: readValuesJson(before),
        after: readValuesJson(after),
      }
      changes.set(entity_id, [...(changes.get(entity_id) ?? []), change])
    }
  }
  return changes
}
