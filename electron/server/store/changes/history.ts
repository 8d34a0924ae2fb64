import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { columnsOfObjects } from '../../platform/db/columns.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { slices } from '../rows/look-up.ts'
import { changeSetId, type Writer } from './writer.ts'

export interface Event {
  entity: string
  entity_id: number
  /** `create`, `update`, `delete`, `restore`, `undo`, or a word of the feature's own. */
  action: string
  host_id?: number | null
  sample_id?: number | null
  before?: LooseValues
  after?: LooseValues
}

export async function recordEvents(writer: Writer, events: readonly Event[]): Promise<void> {
  const shared = {
    change_set_id: await changeSetId(writer),
    import_id: writer.changeSet.import_id ?? null,
    user_id: writer.userId,
    workstation: writer.workstation,
    at: writer.changeSet.at ?? writer.now,
  }
  const rows = events.map(
    ({ entity, entity_id, action, host_id = null, sample_id = null, before, after }) => ({
      entity,
      entity_id,
      action,
      host_id,
      sample_id,
      before: before ? JSON.stringify(before) : null,
      after: after ? JSON.stringify(after) : null,
      ...shared,
    }),
  )
  if (rows.length > 0) await writer.insertColumns('history', columnsOfObjects(rows))
}

/** For what is no record, such as an account or a setting. Records get their history from `applyChanges`. */
export function recordEvent(writer: Writer, event: Event): Promise<void> {
  return recordEvents(writer, [event])
}

export interface PastChange {
  /** Null for a change made before there were change sets. */
  changeSetId: number | null
  /** Null for a change made by hand. */
  importId: number | null
  before: LooseValues
  after: LooseValues
}

export function readValuesJson(json: string | null): LooseValues {
  return JSON.parse(json ?? '{}') as LooseValues
}

/** The changes that history holds of each row's fields, oldest first. */
export async function readChanges(
  db: Kysely<Tables>,
  entity: string,
  ids: readonly number[],
): Promise<Map<number, PastChange[]>> {
  const changes = new Map<number, PastChange[]>()
  for (const slice of slices(ids)) {
    const events = await db
      .selectFrom('history')
      .select(['id', 'entity_id', 'change_set_id', 'import_id', 'before', 'after'])
      .where('entity', '=', entity)
      .where('entity_id', 'in', slice)
      .where('before', 'is not', null)
      .where('after', 'is not', null)
      .execute()
    for (const { change_set_id, entity_id, import_id, before, after } of events.sort((a, b) => a.id - b.id)) {
      const change = {
        changeSetId: change_set_id,
        importId: import_id,
        before: readValuesJson(before),
        after: readValuesJson(after),
      }
      changes.set(entity_id, [...(changes.get(entity_id) ?? []), change])
    }
  }
  return changes
}

/** What these changes of one row come to: each field's first value and its last. */
export function netChange(changes: readonly PastChange[]): Pick<PastChange, 'before' | 'after'> {
  return {
    before: changes.reduceRight<LooseValues>((values, { before }) => ({ ...values, ...before }), {}),
    after: changes.reduce<LooseValues>((values, { after }) => ({ ...values, ...after }), {}),
  }
}
