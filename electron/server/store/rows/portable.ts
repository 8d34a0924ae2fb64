/*
 * Rows, and changes to them, as they travel between a lab and its copies. A sample whose `host_id` is 12 here has its
 * host's UUID there; blanks are left out, and so is all that each database works out for itself.
 */
import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import { LINKS, withCompanions } from '../../../domain/catalogue/structure.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { rowsWhere } from './look-up.ts'
import { isEntity, keyColumns, type Kind, pick, TABLE_OF } from './rows.ts'
import { SYNCED } from './sync-policy.ts'

/** A new row has no `before`, and a removed one no `after`. An edit has the fields that changed, with their companions. */
export interface RowChange {
  entity: Kind
  uuid: string
  before: LooseValues | null
  after: LooseValues | null
  /** What the history calls it, where that is not simply an edit. */
  action?: string
}

/** The columns that hold another row's id. */
export const POINTERS: Record<string, Kind> = { ...LINKS, diagnosis_id: 'diagnosis' }

export const PEOPLE = ['owner_id', 'created_by_id']

/** A row has these from its making, and no change from a copy alters them. */
export const PROVENANCE = [...PEOPLE, 'created_at']

export const PLACE = ['freezer', 'rack', 'box', 'box_position', 'tube_status']

const TRACKING = ['id', 'uuid', 'version', 'modified', 'import_id', 'is_draft', 'draft_form']
const TUBE_SUMS = ['change_ul', 'change_mg', 'thaw_count']

export function localColumns(entity: Kind): Set<string> {
  return new Set([
    ...TRACKING,
    ...Object.keys(keyColumns(entity, {})),
    ...(entity === 'aliquot' ? TUBE_SUMS : []),
  ])
}

/** Beyond the catalogue's companions: what two people cannot each change a part of. */
const TOGETHER: Partial<Record<Kind, string[][]>> = {
  aliquot: [PLACE, ['material_entity', 'tube_id', 'site']],
  host: [['individual_mark', 'mark_institution']],
  // One side's positive beside the other's target would be a result that nobody got.
  diagnosis: [
    [
      'sample_attribute',
      'inconclusive_reason',
      'ct',
      'agent_found',
      'patogeno_scientific_name',
      'target_pathogen',
    ],
  ],
  box: [
    ['freezer', 'rack', 'box'],
    ['row_count', 'column_count'],
  ],
}

/** The groups of fields that these names are in. Each merges as one value. */
export function groupsOf(entity: Kind, names: readonly string[]): string[][] {
  const groups: string[][] = []
  for (const name of names) {
    if (groups.some((group) => group.includes(name))) continue
    const together = TOGETHER[entity]?.find((group) => group.includes(name))
    groups.push(together ?? (isEntity(entity) ? [...withCompanions(entity, [name])] : [name]))
  }
  return groups
}

export function without(values: LooseValues, names: Iterable<string>): LooseValues {
  const left = new Set(names)
  return Object.fromEntries(Object.entries(values).filter(([name]) => !left.has(name)))
}

/** The fields in which two whole rows differ. */
export function differences(a: LooseValues, b: LooseValues): string[] {
  return changedFields(a, pick(b, Object.keys({ ...a, ...b })))
}

/** What leads from one state of a row to another. Null where they are the same. */
export function changeBetween(
  row: Pick<RowChange, 'entity' | 'uuid' | 'action'>,
  before: LooseValues | null,
  after: LooseValues | null,
): RowChange | null {
  if (!before || !after) return before || after ? { ...row, before, after } : null
  const changed = differences(before, after).filter((name) => !PROVENANCE.includes(name))
  const names = groupsOf(row.entity, changed).flat()
  return names.length > 0 ? { ...row, before: pick(before, names), after: pick(after, names) } : null
}

/** Parents are written before their children, and removed after them. */
export function inWritingOrder(changes: readonly RowChange[]): RowChange[] {
  const rank = ({ entity, after }: RowChange) =>
    after ? SYNCED.indexOf(entity) : 2 * SYNCED.length - SYNCED.indexOf(entity)
  return changes.toSorted((a, b) => rank(a) - rank(b))
}

/** `removedFrom` is the id of a change set: a row that it or a later one removed can still be named. */
export async function toPortable(
  db: Kysely<Tables>,
  entity: Kind,
  rows: readonly LooseValues[],
  removedFrom?: number,
): Promise<LooseValues[]> {
  const uuids = new Map<string, Map<unknown, unknown>>()
  for (const column of [...Object.keys(POINTERS), ...PEOPLE]) {
    const ids = new Set(rows.flatMap((row) => Number(row[column]) || []))
    if (ids.size === 0) continue
    const target = POINTERS[column]
    const found = await rowsWhere(db, target ? TABLE_OF[target] : 'users', 'id', ids, ['id', 'uuid'])
    if (target && found.length < ids.size && removedFrom !== undefined) {
      const removed = db.selectFrom('tombstones').select(['entity_id as id', 'uuid'])
      for (const row of await removed
        .where('change_set_id', '>=', removedFrom)
        .where('entity', '=', target)
        .execute())
        found.push(row)
    }
    uuids.set(column, new Map(found.map(({ id, uuid }) => [id, uuid])))
  }
  const local = localColumns(entity)
  return rows.map((row) => {
    const values: LooseValues = {}
    for (const name in row) {
      const value = uuids.has(name) ? (uuids.get(name)?.get(row[name]) as string | undefined) : row[name]
      if (value !== null && value !== undefined && !local.has(name)) values[name] = value
    }
    return values
  })
}
