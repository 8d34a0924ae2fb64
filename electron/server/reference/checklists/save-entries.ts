import { createHash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { PATHOGEN_FIELDS } from '../../../domain/catalogue/directory.ts'
import { maxLength } from '../../../domain/catalogue/field.ts'
import { BLANK_ENTRY, type ChecklistEntry, mergeEntries } from '../../../domain/checklists/entries.ts'
import { type ChecklistKind, STARTER_SOURCE } from '../../../domain/checklists/schemas.ts'
import type { ListedPathogen } from '../../../domain/pathogens/schemas.ts'
import { PathogenTree } from '../../../domain/pathogens/tree.ts'
import { splitNames } from '../../../domain/taxonomy/name-index.ts'
import { fold } from '../../../domain/text.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import { anyTable } from '../../store/rows/look-up.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { readPathogens, readTaxa } from '../../store/rows/stored-names.ts'

type Cells = Record<string, string | null>

/** The same on every installation, so that two of them agree on a listed pathogen when they exchange files. */
function uuidOfName(key: string): string {
  const hex = createHash('sha256').update(`pathogen:${key}`).digest('hex')
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-a${hex.slice(17, 20)}-${hex.slice(20, 32)}`
}

function cellsOf(kind: ChecklistKind, entry: ChecklistEntry): Cells {
  const { scientific_name, vernacular_name, classe, order, family, genus, type, parent_name } = entry
  const former_names = entry.former_names.length > 0 ? JSON.stringify(entry.former_names) : null
  if (kind === 'pathogens') return { scientific_name, vernacular_name, type, former_names, parent_name }
  const [usual = null, ...others] = splitNames(vernacular_name)
  return {
    scientific_name,
    vernacular_name: usual,
    other_common_names: others.join(', ') || null,
    classe,
    order,
    family,
    genus,
    former_names,
  }
}

/**
 * The entries with the parents that they are to have. A list's parent wins over one that the list also knows, so a group
 * that an administrator made up stays. One that would close a circle is left out.
 */
function withParents(
  entries: readonly ChecklistEntry[],
  stored: readonly ListedPathogen[],
): ChecklistEntry[] {
  const tree = new PathogenTree(stored)
  const names = new Set(entries.map(({ scientific_name }) => fold(scientific_name)))
  return entries.map((entry) => {
    const { scientific_name: name, parent_name: given } = entry
    const current = tree.find(name)?.parent_name ?? null
    const wins = given && (current === null || names.has(fold(current))) && !tree.parentProblem(name, given)
    if (wins) tree.setParent(name, given)
    return { ...entry, parent_name: wins ? given : current }
  })
}

/** The list's ranks win. The stored spelling and common names stay first, as people are used to them. */
function revised(kind: ChecklistKind, stored: ChecklistEntry, listed: ChecklistEntry): ChecklistEntry {
  const { scientific_name, vernacular_name, former_names } = mergeEntries(stored, listed)
  const fits = kind === 'taxa' || (vernacular_name ?? '').length <= maxLength(PATHOGEN_FIELDS.vernacular_name)
  return {
    ...mergeEntries(listed, stored),
    scientific_name,
    former_names,
    vernacular_name: fits ? vernacular_name : stored.vernacular_name,
  }
}

/** A name to write: a new one has no id. */
interface Save {
  id?: number
  cells: Cells
}

async function writeTaxa(writer: Writer, saves: readonly Save[]): Promise<void> {
  const fresh: Cells[] = []
  for (const { id, cells } of saves) {
    const row = { ...cells, name_key: fold(cells.scientific_name ?? ''), modified: writer.now }
    if (id === undefined) fresh.push(row)
    else await anyTable(writer.db).updateTable('taxa').set(row).where('id', '=', id).execute()
  }
  if (fresh[0])
    await writer.insertMany(
      'taxa',
      Object.keys(fresh[0]),
      fresh.map((cells) => Object.values(cells)),
    )
}

async function writePathogens(writer: Writer, saves: readonly Save[]): Promise<void> {
  const rows = await writer.db.selectFrom('pathogens').select(['id', 'uuid']).execute()
  const uuids = new Map<number | undefined, string>(rows.map(({ id, uuid }) => [id, uuid]))
  await applyChanges(
    writer,
    saves.map(({ id, cells }) => ({
      entity: 'pathogen',
      uuid: uuids.get(id) ?? uuidOfName(fold(cells.scientific_name ?? '')),
      values: cells,
    })),
  )
}

/**
 * Adds the new names and completes the known ones; the same list twice changes nothing. A species that the list calls a
 * synonym is folded into the valid one. No record changes: records hold their names as text.
 */
export async function saveEntries(
  writer: Writer,
  kind: ChecklistKind,
  entries: readonly ChecklistEntry[],
  source: string,
) {
  writer.changeSet.kind = 'checklist'
  const pathogens = kind === 'pathogens' ? await readPathogens(writer.db) : null
  const rows = pathogens ?? (await readTaxa(writer.db))
  const stored = new Map(rows.map((row) => [row.name_key, { ...BLANK_ENTRY, ...row }]))
  const placed = pathogens ? withParents(entries, pathogens) : entries
  const listed = new Map(placed.map((entry) => [fold(entry.scientific_name), entry]))
  const saves: Save[] = []
  let updated = 0

  for (const [name_key, given] of listed) {
    let entry = given
    for (const key of kind === 'taxa' ? entry.former_names.map(fold) : []) {
      const superseded = listed.has(key) ? undefined : stored.get(key)
      if (!superseded) continue
      entry = mergeEntries(entry, superseded)
      await writer.db.deleteFrom('taxa').where('id', '=', superseded.id).execute()
    }
    const known = stored.get(name_key)
    if (!known) {
      saves.push({ cells: { ...cellsOf(kind, entry), source } })
      continue
    }
    const cells = cellsOf(kind, revised(kind, known, entry))
    const changed = !isDeepStrictEqual(cells, cellsOf(kind, known))
    if (changed) updated++
    // A name is credited to the first official list that had it.
    const credit = known.source === null || known.source === STARTER_SOURCE ? source : known.source
    if (changed || credit !== known.source) saves.push({ id: known.id, cells: { ...cells, source: credit } })
  }
  await (kind === 'taxa' ? writeTaxa(writer, saves) : writePathogens(writer, saves))
  return { created: saves.filter(({ id }) => id === undefined).length, updated }
}
