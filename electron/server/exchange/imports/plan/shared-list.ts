/*
 * A test for "leptospira" gets the listed spelling, "Leptospira". One for a name that is not listed adds it, once for the
 * whole file.
 */
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import { PathogenTree } from '../../../../domain/pathogens/tree.ts'
import { fold } from '../../../../domain/text.ts'
import { TABLE_OF } from '../../../store/rows/rows.ts'
import { anyTable, type Cells, textOf } from '../../../store/rows/look-up.ts'
import { readPathogens } from '../../../store/rows/stored-names.ts'
import type { Planner, Planning } from './planning.ts'
import { differences, reconcile } from './reconcile.ts'
import { type Layout, layoutOf, type StagedRow, warn } from './staged-row.ts'
import { StoredRows } from './stored-rows.ts'
import { CREATED, refuse, refuseIncomplete, type RowResult, SeenKeys } from './row-result.ts'
import { planRemoved } from './look-alikes.ts'

type ListEntity = 'institution' | 'pathogen' | 'laboratory'

const ADMIN_ONLY =
  'Só um administrador pode cadastrar ou alterar laboratórios. Peça a ele, ou apague esta linha.'

/** One of the lists that everyone shares: institutions, pathogens or laboratories. */
export class SharedList implements Planner {
  readonly #planning: Planning
  readonly #entity: ListEntity
  readonly #field: string
  readonly #seen = new SeenKeys()
  /** Each name as it is listed, by its key: the stored ones, and those that the plan adds. */
  readonly #listed = new Map<string, string>()
  readonly #keys = new Map<string, string>()
  readonly #implied: Layout
  /** The pathogens as the plan leaves them. It is read when a row first gives a parent. */
  #tree: PathogenTree | undefined

  private constructor(planning: Planning, entity: ListEntity) {
    this.#planning = planning
    this.#entity = entity
    this.#field = STRUCTURE[entity].name
    this.#implied = layoutOf({ entity, sheet: '', fields: [this.#field, 'type'], columns: [] })
  }

  static async open(planning: Planning, entity: ListEntity): Promise<SharedList> {
    const list = new SharedList(planning, entity)
    const field = STRUCTURE[entity].name
    const rows = await anyTable(planning.db)
      .selectFrom(TABLE_OF[entity] as string)
      .select(['name_key', field])
      .execute()
    for (const row of rows) list.#listed.set(String(row.name_key), String(row[field]))
    return list
  }

  /** A name in the spelling under which it is listed. */
  spell(name: unknown): string | null {
    return typeof name === 'string' ? (this.#listed.get(this.#keyOf(name)) ?? name) : null
  }

  /** Lists a name that a host or a diagnosis brings, if it is new, and gives its spelling. */
  ensure(name: unknown, type: unknown = null): string | null {
    if (typeof name !== 'string') return null
    const name_key = this.#keyOf(name)
    if (!this.#listed.has(name_key)) {
      this.#listed.set(name_key, name)
      this.#planning.create(this.#implied, { [this.#field]: name, type: textOf(type) })
    }
    return this.spell(name)
  }

  async plan(rows: readonly StagedRow[]): Promise<void> {
    for (const { values } of rows) {
      const name = textOf(values[this.#field])
      values.name_key = name && fold(name)
    }
    const storedRows = new StoredRows(this.#planning.db, this.#entity)
    await storedRows.loadNamed('uuid', rows)
    await storedRows.loadNamed('name_key', rows)
    // Only laboratories are renamed or deleted by hand.
    if (this.#entity === 'laboratory') {
      await storedRows.load('name_key', this.#listed.keys())
      await storedRows.loadRemoved()
    }
    if (rows.some(({ values }) => values.parent_name))
      this.#tree ??= new PathogenTree(await readPathogens(this.#planning.db))
    for (const row of rows) {
      const given = textOf(row.values[this.#field])
      const result = this.#planRow(row, storedRows)
      const name = textOf(row.values[this.#field])
      if (name && result.outcome === 'created') this.#listed.set(fold(name), name)
      const parent = textOf(row.values.parent_name)
      if (given && parent && result.outcome !== 'refused') this.#tree?.setParent(given, parent)
      this.#planning.addRow(row, result)
    }
  }

  #keyOf(name: string): string {
    let key = this.#keys.get(name)
    if (key === undefined) this.#keys.set(name, (key = fold(name)))
    return key
  }

  #planRow(row: StagedRow, storedRows: StoredRows): RowResult {
    if (row.errors) return { outcome: 'refused', errors: row.errors }
    const { values } = row
    const field = this.#field
    const named = storedRows.one('name_key', values.name_key)
    const wasSoNamed = (item: Cells): boolean =>
      storedRows.versions(item).some((version) => fold(String(version[field])) === values.name_key)
    const renamed = () =>
      this.#entity === 'laboratory'
        ? [...this.#listed.keys()].flatMap((key) => storedRows.all('name_key', key)).find(wasSoNamed)
        : undefined
    const stored = storedRows.one('uuid', values.uuid) ?? named ?? renamed()
    const repeated =
      this.#seen.refuseRepeat(row, 'uuid', values.uuid) ??
      this.#seen.refuseRepeat(row, 'name_key', values.name_key, field) ??
      this.#seen.refuseRepeat(row, 'id', stored?.id, field)
    if (repeated) return repeated
    const circle = this.#checkParent(row, stored)
    if (circle) return circle
    if (!stored) {
      const allowed = this.#entity !== 'laboratory' || this.#planning.importer.isAdmin
      const result = refuseIncomplete(row) ?? (allowed ? CREATED : refuse(field, 'admin-only', ADMIN_ONLY))
      const removed = storedRows.removed().find((item) => item.uuid === values.uuid || wasSoNamed(item))
      return removed && result === CREATED ? planRemoved(this.#planning, row, removed, () => result) : result
    }
    if (named && named !== stored)
      return refuse(field, 'name-taken', `"${String(named[field])}" já é o nome de outro item da lista.`)

    if (!named && values[field] && this.#entity !== 'laboratory') {
      const message = `Este UUID é o de "${String(stored[field])}", nome pelo qual os registros o citam. Para incluir outro nome, deixe o UUID em branco.`
      return refuse(field, 'identity-mismatch', message)
    }

    // Two installations list the same name under different UUIDs, and a name typed in another case is the same name.
    values.uuid = null
    if (named) values[field] = null
    return (
      this.#forbid(row, stored) ??
      reconcile(this.#planning, row, { stored, storedRows, record: String(stored[field]) })
    )
  }

  /** A pathogen's group changes everyone's counts, so a member's file cannot move one that is not theirs. */
  #checkParent(row: StagedRow, stored: Cells | undefined): RowResult | null {
    const { values } = row
    const name = textOf(stored?.scientific_name ?? values.scientific_name)
    const parent = (values.parent_name &&= this.spell(values.parent_name))
    if (!name || typeof parent !== 'string' || parent === stored?.parent_name) return null
    if (stored && !this.#planning.importer.isAdmin && !this.#planning.owns(stored.created_by_id)) {
      values.parent_name = null
      const message = `O grupo de "${name}" foi mantido: só um administrador pode colocá-lo em "${parent}".`
      warn(row, { field: 'parent_name', code: 'admin-only', message })
      return null
    }
    const problem = this.#tree?.parentProblem(name, parent)
    return problem ? refuse('parent_name', 'circular-parent', problem) : null
  }

  /** Anyone may fill a blank of an institution or a pathogen. Its values are its creator's and the administrators'. */
  #forbid(row: StagedRow, stored: Cells): RowResult | null {
    if (this.#planning.importer.isAdmin) return null
    const changed = Object.keys(differences(row, stored))
    if (this.#entity === 'laboratory') return changed[0] ? refuse(changed[0], 'admin-only', ADMIN_ONLY) : null
    const overwritten = changed.find((name) => stored[name] !== null)
    if (!overwritten || this.#planning.owns(stored.created_by_id)) return null
    const message = `"${String(stored[this.#field])}" já está na lista com outro valor, que só um administrador ou quem o cadastrou pode alterar. Deixe esta célula em branco.`
    return refuse(overwritten, 'not-owner', message)
  }
}
