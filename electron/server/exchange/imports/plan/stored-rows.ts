/*
 * A batch that names 5,000 hosts loads them in a few queries. Each row then finds its own in memory, as by
 * `one('lab_key', key)`, with the values that it had before someone corrected it.
 */
import type { Kysely } from 'kysely'
import type { Entity, LooseValues } from '../../../../domain/catalogue/entities.ts'
import type { Cell } from '../../../platform/db/store.ts'
import type { Tables } from '../../../platform/db/tables.ts'
import { TABLE_OF, toCell } from '../../../store/rows/rows.ts'
import { type PastChange, readChanges, readValuesJson } from '../../../store/changes/history.ts'
import { type Cells, rowsWhere } from '../../../store/rows/look-up.ts'
import type { StagedRow } from './staged-row.ts'

/** The stored rows that one batch may be about, with the corrections that people made to them by hand. */
export class StoredRows {
  readonly #db: Kysely<Tables>
  readonly #entity: Entity
  readonly #byId = new Map<Cell | undefined, Cells>()
  readonly #indexes = new Map<string, Map<unknown, Cells[]>>()
  readonly #changes = new Map<number, PastChange[]>()
  #removed = new Map<unknown, Cells[]>()

  constructor(db: Kysely<Tables>, entity: Entity) {
    this.#db = db
    this.#entity = entity
  }

  /** Adds the rows that have one of `values` in `column`. */
  async load(column: string, values: Iterable<Cell>): Promise<void> {
    const rows = await rowsWhere(this.#db, TABLE_OF[this.#entity], column, values)
    if (rows.length === 0) return
    for (const row of rows) this.#byId.set(row.id, row)
    this.#indexes.clear()
    const edited = rows.filter(({ version }) => version !== 1).map(({ id }) => Number(id))
    for (const [id, changes] of await readChanges(this.#db, this.#entity, edited))
      this.#changes.set(id, changes)
  }

  /** Adds the rows that the batch names in a unique column, and that are not here yet. */
  loadNamed(column: string, rows: readonly StagedRow[]): Promise<void> {
    const names: string[] = []
    for (const { values } of rows) {
      const name = values[column]
      if (typeof name === 'string' && !this.one(column, name)) names.push(name)
    }
    return this.load(column, names)
  }

  /** Adds the rows deleted by hand under these samples or, with none given, anywhere. Those of an undone import do not count. */
  async loadRemoved(sampleIds?: readonly number[]): Promise<void> {
    if (sampleIds?.length === 0) return
    const tombstones = await this.#db
      .selectFrom('tombstones')
      .leftJoin('change_sets', 'change_sets.id', 'tombstones.change_set_id')
      .select(['entity_id', 'sample_id', 'removed_at', 'content'])
      .where('entity', '=', this.#entity)
      .where('change_sets.import_id', 'is', null)
      .$if(sampleIds !== undefined, (query) => query.where('sample_id', 'in', [...new Set(sampleIds)]))
      .orderBy('removed_at', 'desc')
      .execute()
    const rows = tombstones.map(({ entity_id, sample_id, removed_at, content }): Cells => {
      const cells = Object.entries(readValuesJson(content)).map(
        ([name, value]) => [name, toCell(value)] as const,
      )
      return { ...Object.fromEntries(cells), id: entity_id, sample_id, deleted_at: removed_at, removed: 1 }
    })
    this.#removed = Map.groupBy(rows, ({ sample_id }) => sample_id)
    for (const [id, changes] of await readChanges(
      this.#db,
      this.#entity,
      rows.map(({ id }) => Number(id)),
    ))
      this.#changes.set(id, changes)
  }

  removed(sampleId: number | null = null): readonly Cells[] {
    return this.#removed.get(sampleId) ?? []
  }

  all(column: string, value: unknown): readonly Cells[] {
    if (value === null || value === undefined || this.#byId.size === 0) return []
    let index = this.#indexes.get(column)
    if (!index) this.#indexes.set(column, (index = Map.groupBy(this.#byId.values(), (row) => row[column])))
    return index.get(value) ?? []
  }

  one(column: string, value: unknown): Cells | undefined {
    return this.all(column, value)[0]
  }

  changes(row: Cells): readonly PastChange[] {
    return this.#changes.get(Number(row.id)) ?? []
  }

  corrections(row: Cells): readonly PastChange[] {
    return this.changes(row).filter(({ importId }) => importId === null)
  }

  /** The row as it is, and as it was before each correction: a file made earlier still knows it by those values. */
  versions(row: Cells): (Cells | LooseValues)[] {
    const versions: (Cells | LooseValues)[] = [row]
    for (const { before } of this.corrections(row).toReversed())
      versions.push({ ...versions.at(-1), ...before } as LooseValues)
    return versions
  }
}
