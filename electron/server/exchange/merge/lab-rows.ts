import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { RECORD_ENTITIES } from '../../../domain/changes/schemas.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { parsedRowsWhere, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { POINTERS, type RowChange, toPortable } from '../../store/rows/portable.ts'
import { formerIdsIn, type Kind } from '../../store/rows/rows.ts'
import type { Db } from '../../store/visibility/find.ts'

export interface LabRow {
  entity: Kind
  uuid: string
  id: number
  /** As it travels. Those of a removed row are its last. */
  values: LooseValues
  /** The id of the change set that removed it. */
  removedIn?: number
}

/** A row as the lab has it, or as a change makes it. */
export type Named = Pick<LabRow, 'entity' | 'uuid' | 'values' | 'removedIn'> & { id?: number }

const PARENTS = ['diagnosis_id', 'aliquot_id', 'sample_id', 'host_id']

export function pointersIn(values: LooseValues | null): { entity: Kind; uuid: string; column: string }[] {
  return Object.entries(POINTERS).flatMap(([column, entity]) => {
    const uuid = textOf(values?.[column])
    return uuid ? [{ entity, uuid, column }] : []
  })
}

/** What the lab has of the rows that some changes name, removed ones too, with all that those hang from. */
export class LabRows {
  readonly #db: Db
  readonly #rows = new Map<string, LabRow>()
  readonly #made = new Map<string, Named>()
  readonly #sought = new Set<string>()

  private constructor(db: Db) {
    this.#db = db
  }

  static async of(db: Db, changes: readonly RowChange[]): Promise<LabRows> {
    const rows = new LabRows(db)
    const made = changes.flatMap(({ entity, uuid, before, after }) =>
      !before && after ? { entity, uuid, values: after } : [],
    )
    for (const row of made) rows.#made.set(row.uuid, row)
    await rows.load([
      ...changes,
      ...changes.flatMap(({ after }) => pointersIn(after)),
      // A UUID that a host has must not be given to a tube.
      ...made.flatMap(({ uuid }) => RECORD_ENTITIES.map((entity) => ({ entity, uuid }))),
    ])
    return rows
  }

  async load(names: readonly { entity: Kind; uuid: string }[]): Promise<void> {
    const fresh = names.filter(
      ({ entity, uuid }) => !this.#rows.has(uuid) && !this.#sought.has(entity + uuid),
    )
    if (fresh.length === 0) return
    const found: LabRow[] = []
    for (const [entity, named] of Map.groupBy(fresh, (name) => name.entity)) {
      for (const { uuid } of named) this.#sought.add(entity + uuid)
      const stored = await parsedRowsWhere(
        this.#db,
        entity,
        'uuid',
        named.map(({ uuid }) => uuid),
      )
      const finished = stored.filter(({ is_draft }) => !is_draft)
      const values = await toPortable(this.#db, entity, finished)
      finished.forEach(({ id, uuid }, at) =>
        found.push({ entity, uuid: String(uuid), id: Number(id), values: values[at] ?? {} }),
      )
    }
    for (const row of found) this.#rows.set(row.uuid, row)
    const missing = fresh.flatMap(({ uuid }) => (this.#rows.has(uuid) ? [] : uuid))
    // A restore leaves a tombstone of no change set for each row that it lost. Nobody removed those.
    for (const tombstone of await rowsWhere(this.#db, 'tombstones', 'uuid', missing)) {
      if (tombstone.change_set_id === null) continue
      const [entity, removedIn] = [tombstone.entity as Kind, Number(tombstone.change_set_id)]
      const [values = {}] = await toPortable(
        this.#db,
        entity,
        [readValuesJson(textOf(tombstone.content))],
        removedIn,
      )
      const row = { entity, uuid: String(tombstone.uuid), id: Number(tombstone.entity_id), values, removedIn }
      this.#rows.set(row.uuid, row)
      found.push(row)
    }
    await this.load(found.flatMap(({ values }) => pointersIn(values)))
  }

  get(uuid: unknown): LabRow | undefined {
    return this.#rows.get(String(uuid))
  }

  live(uuid: unknown): LabRow | undefined {
    const row = this.get(uuid)
    return row?.removedIn === undefined ? row : undefined
  }

  isMade(uuid: unknown): boolean {
    return this.#made.has(String(uuid))
  }

  named(uuid: unknown): Named | undefined {
    return this.live(uuid) ?? this.#made.get(String(uuid)) ?? this.get(uuid)
  }

  /** The rows that one with these values hangs from, nearest first. */
  above(values: LooseValues): Named[] {
    const column = PARENTS.find((each) => values[each])
    const parent = column && this.named(values[column])
    if (!parent || parent.entity !== POINTERS[column]) return []
    // Each step leads to an entity further up, so no chain of UUIDs goes round.
    const further = PARENTS.slice(PARENTS.indexOf(column) + 1)
    return [parent, ...this.above(Object.fromEntries(further.map((each) => [each, parent.values[each]])))]
  }

  /** The row, and those that it hangs from. */
  lineOf({ entity, uuid, before, after }: RowChange): Named[] {
    const row = this.named(uuid) ?? { entity, uuid, values: { ...before, ...after } }
    return [row, ...this.above(row.values)]
  }

  hostOf(change: RowChange): Named | undefined {
    return this.lineOf(change).find(({ entity }) => entity === 'host')
  }

  /** The host that a removed one was merged into. */
  async heirOf(uuid: unknown): Promise<LabRow | undefined> {
    const merged = this.get(uuid)
    if (merged?.entity !== 'host' || merged.removedIn === undefined) return undefined
    const hosts = await this.#db
      .selectFrom('hosts')
      .select(['uuid', 'former_ids'])
      .where('former_ids', 'is not', null)
      .execute()
    const heir = hosts.find(({ former_ids }) =>
      formerIdsIn(former_ids).includes(String(merged.values.catalog_number)),
    )
    if (heir) await this.load([{ entity: 'host', uuid: heir.uuid }])
    return this.live(heir?.uuid)
  }
}
