/*
 * What the server adds to a change. A new sample of "Desmodus rotundus" that says `host_id: <UUID>` and `mesmo_captura`
 * gets its host's id, its own code and the capture's date; a test for "raiva" gets the listed spelling, "Raiva".
 */
import type { Kysely } from 'kysely'
import { diagnosisId } from '../../../domain/catalogue/codes.ts'
import { CAPTURE_FIELDS, deriveValues } from '../../../domain/catalogue/derive.ts'
import type { Entity, LooseValues } from '../../../domain/catalogue/entities.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { RANKS } from '../../../domain/catalogue/host.ts'
import { LINKS, STRUCTURE } from '../../../domain/catalogue/structure.ts'
import { fold } from '../../../domain/text.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { CODE_FIELD, giveCodes } from '../identity/codes.ts'
import { type Cells, rowsWhere } from '../rows/look-up.ts'
import { isEntity, type Kind, TABLE_OF, toCell } from '../rows/rows.ts'
import { findHolders } from './attachments.ts'
import { type Change, type Edit, valueOf } from './edit.ts'
import type { Writer } from './writer.ts'

const PARENT_COLUMNS: Partial<Record<Entity, string[]>> = {
  host: ['id', 'site', 'catalog_number', 'origin_lab', ...CAPTURE_FIELDS],
  sample: ['id', 'site', 'material_sample_id', 'host_id'],
}

/** Gives each edit its parent, and turns the UUIDs of links and owners into ids. Returns the edits that name no row. */
export async function findParents(db: Kysely<Tables>, entity: Kind, edits: readonly Edit[]) {
  if (entity === 'attachment') return findHolders(db, edits)
  const orphans = new Map<Edit, FieldErrors>()
  if (!isEntity(entity)) return orphans
  const { links, parent } = STRUCTURE[entity]
  for (const column of entity === 'host' ? (['owner_id'] as const) : links) {
    const table = column === 'owner_id' ? 'users' : TABLE_OF[LINKS[column]]
    const isParent = column === parent?.column
    const columns = (isParent && PARENT_COLUMNS[parent.entity]) || ['id']
    const targets = edits.map((edit) => toCell(isParent ? valueOf(edit, column) : edit.values[column]))
    const found = new Map<unknown, Cells>()
    for (const [key, type] of [
      ['id', 'number'],
      ['uuid', 'string'],
    ] as const) {
      const named = targets.filter((target) => typeof target === type)
      for (const row of await rowsWhere(db, table, key, named, [...new Set([key, ...columns])]))
        found.set(row[key], row)
    }
    edits.forEach((edit, index) => {
      const target = targets[index]
      const row = found.get(target)
      if (isParent) edit.parent = row as LooseValues | undefined
      if (row && typeof target === 'string') edit.values[column] = Number(row.id)
      // A retest's id may be that of a row further on in the change set.
      else if (!row && target && !(table === TABLE_OF[entity] && typeof target === 'number'))
        orphans.set(edit, { [column]: ['O registro indicado não existe mais.'] })
    })
  }
  return orphans
}

/** Looks up, once each, the rows of a shared list that these names mean. */
export async function findInList(
  db: Kysely<Tables>,
  table: keyof Tables,
  names: unknown[],
  columns: readonly string[],
) {
  const keys = new Map(
    [...new Set(names)].map((name) => [name, typeof name === 'string' ? fold(name) : null]),
  )
  const rows = await rowsWhere(db, table, 'name_key', keys.values(), ['name_key', ...columns])
  const byKey = new Map(rows.map((row) => [row.name_key, row as LooseValues]))
  return new Map([...keys].map(([name, key]) => [name, byKey.get(key)]))
}

/** Gives institutions and pathogens their listed spelling. Returns the changes that list the new ones. */
async function spellCitedNames(
  db: Kysely<Tables>,
  entity: Entity,
  edits: readonly Edit[],
): Promise<Change[]> {
  const fresh = new Map<string, Change>()
  for (const [column, list] of Object.entries(STRUCTURE[entity].cites)) {
    if (!list) continue
    const { name } = STRUCTURE[list]
    const citing = edits.filter(
      ({ values, stored, isNew }) => values[column] && (isNew || values[column] !== stored?.[column]),
    )
    const listed = await findInList(
      db,
      TABLE_OF[list],
      citing.map(({ values }) => values[column]),
      [name],
    )
    for (const edit of citing) {
      const given = String(edit.values[column])
      const known = listed.get(given) ?? fresh.get(fold(given))?.values
      if (known) edit.values[column] = known[name]
      else {
        const type = list === 'pathogen' ? valueOf(edit, 'target_pathogen') : undefined
        fresh.set(fold(given), { entity: list, values: { [name]: given, type } })
      }
    }
  }
  return [...fresh.values()]
}

async function giveIds(writer: Writer, entity: Entity, edits: readonly Edit[]): Promise<void> {
  if (entity === 'diagnosis') {
    const now = Date.parse(writer.now)
    for (const { values, uuid, isNew } of edits) if (isNew) values.diagnostico_id ??= diagnosisId(now, uuid)
  } else if (entity === 'host' || entity === 'sample' || entity === 'aliquot' || entity === 'pool') {
    // A tube that is given another number gets a code to match, and its old label goes on naming it.
    const changes = ({ values, stored }: Edit, name: string): boolean =>
      Boolean(values[name]) && values[name] !== stored?.[name]
    const unnamed = edits.filter(
      (edit) => edit.isNew || changes(edit, 'material_entity') || changes(edit, CODE_FIELD[entity]),
    )
    for (const { change, values } of unnamed) if (change.code) values[CODE_FIELD[entity]] = change.code
    await giveCodes(writer, entity, unnamed)
  }
}

/** Adds codes, defaults and derived values. Returns the changes that list the names which the rows are first to cite. */
export async function completeRows(writer: Writer, entity: Kind, all: readonly Edit[]): Promise<Change[]> {
  if (!isEntity(entity)) return []
  const edits = all.filter(({ isDraft }) => !isDraft)
  // A field copy adds nothing to its lab's rows: it only learns their codes.
  if (writer.from === 'lab') {
    if (entity === 'host' || entity === 'sample' || entity === 'aliquot')
      await giveCodes(
        writer,
        entity,
        edits.filter(({ values }) => values[CODE_FIELD[entity]]),
      )
    return []
  }
  await giveIds(writer, entity, edits)
  // What comes back, by an undo or in an export, must be exactly as it was.
  const open = writer.changeSet.kind === 'undo' ? [] : edits.filter(({ arrived }) => !arrived)
  const species = entity === 'host' ? open.map(({ values }) => values.scientific_name) : []
  const taxa = await findInList(writer.db, 'taxa', species, RANKS)
  for (const { values, stored, parent, isNew } of open) {
    const around = {
      stored: isNew ? undefined : stored,
      host: parent,
      taxon: taxa.get(values.scientific_name),
    }
    const derived = deriveValues(entity, values, around)
    for (const name in derived) if (derived[name] !== undefined) values[name] = derived[name]
  }
  return spellCitedNames(writer.db, entity, edits)
}
