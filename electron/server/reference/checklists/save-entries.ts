import { createHash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { PATHOGEN_FIELDS } from '../../../domain/catalogue/directory.ts'
import { maxLength } from '../../../domain/catalogue/field.ts'
import { BLANK_ENTRY, type ChecklistEntry, mergeEntries } from '../../../domain/checklists/entries.ts'
import { type ChecklistKind, STARTER_SOURCE } from '../../../domain/checklists/schemas.ts'
import { splitNames } from '../../../domain/taxonomy/name-index.ts'
import { fold } from '../../../domain/text.ts'
import { anyTable } from '../../store/rows/look-up.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { readPathogens, readTaxa } from '../taxonomy/stored-names.ts'

type Cells = Record<string, string | null>

/** The same on every installation, so that two of them agree on a listed pathogen when they exchange files. */
function uuidOfName(key: string): string {
  const hex = createHash('sha256').update(`pathogen:${key}`).digest('hex')
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-a${hex.slice(17, 20)}-${hex.slice(20, 32)}`
}

function cellsOf(kind: ChecklistKind, entry: ChecklistEntry): Cells {
  const { scientific_name, vernacular_name, classe, order, family, genus, type } = entry
  const former_names = entry.former_names.length > 0 ? JSON.stringify(entry.former_names) : null
  if (kind === 'pathogens') return { scientific_name, vernacular_name, type, former_names }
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

/**
 * Adds the new names and completes the known ones; the same list twice changes nothing. A species that the list calls a
 * synonym is folded into the valid one. No record changes: records hold their names as text.
 */
export async function saveEntries(
  w: Writer,
  kind: ChecklistKind,
  entries: readonly ChecklistEntry[],
  source: string,
) {
  const db = anyTable(w.db)
  const rows = kind === 'taxa' ? await readTaxa(w.db) : await readPathogens(w.db)
  const stored = new Map(rows.map((row) => [row.name_key, { ...BLANK_ENTRY, ...row }]))
  const listed = new Map(entries.map((entry) => [fold(entry.scientific_name), entry]))
  const fresh: Cells[] = []
  let updated = 0

  for (const [name_key, given] of listed) {
    let entry = given
    for (const key of kind === 'taxa' ? entry.former_names.map(fold) : []) {
      const superseded = listed.has(key) ? undefined : stored.get(key)
      if (!superseded) continue
      entry = mergeEntries(entry, superseded)
      await db.deleteFrom('taxa').where('id', '=', superseded.id).execute()
    }
    const known = stored.get(name_key)
    if (!known) {
      const tracking: Cells = kind === 'pathogens' ? { uuid: uuidOfName(name_key), created_at: w.now } : {}
      fresh.push({ ...cellsOf(kind, entry), ...tracking, name_key, source, modified: w.now })
      continue
    }
    const cells = cellsOf(kind, revised(kind, known, entry))
    const changed = !isDeepStrictEqual(cells, cellsOf(kind, known))
    if (changed) updated++
    // A name is credited to the first official list that had it.
    const credit = known.source === null || known.source === STARTER_SOURCE ? source : known.source
    if (changed || credit !== known.source) {
      await db
        .updateTable(kind)
        .set({ ...cells, source: credit, modified: w.now })
        .where('id', '=', known.id)
        .execute()
    }
  }
  if (fresh[0])
    await w.insertMany(
      kind,
      Object.keys(fresh[0]),
      fresh.map((cells) => Object.values(cells)),
    )
  return { created: fresh.length, updated }
}
