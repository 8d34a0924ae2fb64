import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import {
  RECORD_ENTITIES,
  type RecordEntity,
  REFERENCES,
  type RequestedChange,
} from '../../../domain/changes/schemas.ts'
import { parsedRowsWhere, valuesInUse } from '../../store/rows/look-up.ts'
import type { Db } from '../../store/visibility/find.ts'

export interface NamedRow {
  entity: RecordEntity
  /** As stored, or as the request will leave it. */
  values: LooseValues
  /** A sample's host; a tube's or a test's sample. */
  parent?: NamedRow
}

export function referenceIn({ values }: RequestedChange, entity: RecordEntity): string | undefined {
  const uuid = values[entity]
  return typeof uuid === 'string' && uuid !== '' ? uuid.toLowerCase() : undefined
}

/** The row, and those that it hangs from, up to its host. */
export function lineOf(row: NamedRow): NamedRow[] {
  return row.parent ? [row, ...lineOf(row.parent)] : [row]
}

/**
 * Every stored row that a request names or refers to, with its parents, by UUID; and the UUIDs of removed rows. Each
 * UUID is sought in every table, since one that a host has must not be given to a tube.
 */
export async function findNamedRows(db: Db, changes: readonly RequestedChange[]) {
  const uuids = new Set<string>()
  for (const change of changes) {
    uuids.add(change.uuid)
    for (const entity of REFERENCES[change.entity]) uuids.add(referenceIn(change, entity) ?? change.uuid)
  }
  const rows = new Map<string, NamedRow>()
  async function load(entity: RecordEntity, column: string, keys: Iterable<string | number>): Promise<void> {
    for (const values of await parsedRowsWhere(db, entity, column, keys)) {
      rows.set(String(values.uuid), { entity, values })
      uuids.delete(String(values.uuid))
    }
  }
  for (const entity of RECORD_ENTITIES) await load(entity, 'uuid', uuids)

  for (const entity of ['sample', 'host'] as const) {
    const byId = () =>
      new Map([...rows.values()].filter((row) => row.entity === entity).map((row) => [row.values.id, row]))
    const column = `${entity}_id`
    const children = [...rows.values()].filter(({ values }) => values[column])
    const known = byId()
    await load(
      entity,
      'id',
      children.map(({ values }) => Number(values[column])).filter((id) => !known.has(id)),
    )
    const parents = byId()
    for (const child of children) child.parent = parents.get(child.values[column])
  }
  return { rows, removed: await valuesInUse(db, 'tombstones', 'uuid', uuids) }
}
