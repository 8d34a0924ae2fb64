import { randomBytes } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import { type Entity, ENTITY_NAMES, isExportOnly, type LooseValues } from '../../domain/catalogue/entities.ts'
import type { Vocabularies } from '../../domain/catalogue/vocabularies.ts'
import type { ImportBatch } from '../../domain/imports/rows.ts'
import { tableOfRows } from './table.ts'
import { writeXlsx } from './xlsx.ts'

/** A batch links a row to its parent by key; a workbook can do so only by an id that both rows show. */
function link(entity: Entity, row: LooseValues, parent: LooseValues): void {
  if (entity === 'sample') {
    row.hospedeiro = parent.catalog_number ?? parent.other_catalog_numbers
    row.institution_code = parent.institution_code
    row.project = parent.project
  } else {
    parent.material_sample_id ??=
      parent.other_sample_id ?? `AM-${randomBytes(6).toString('hex').toUpperCase()}`
    row.material_sample_id = parent.material_sample_id
  }
}

/** Checked rows as a workbook in the template's form, for a server that takes only files. */
export function workbookFromBatches(
  batches: Iterable<ImportBatch>,
  vocabularies: Vocabularies,
): Promise<Buffer> {
  const rowsOf = new Map(ENTITY_NAMES.map((entity): [Entity, LooseValues[]] => [entity, []]))
  const byKey = new Map<number, LooseValues>()
  for (const { entity, fields, rows } of batches) {
    for (const [key, , parentKey, ...values] of rows) {
      const row: LooseValues = Object.fromEntries(fields.map((name, index) => [name, values[index]]))
      const parent = parentKey === null ? undefined : byKey.get(parentKey)
      if (parent) link(entity, row, parent)
      byKey.set(key, row)
      rowsOf.get(entity)?.push(row)
    }
  }
  return buffer(
    writeXlsx(
      [...rowsOf]
        .filter(([entity, rows]) => rows.length > 0 || !isExportOnly(entity))
        .map(([entity, rows]) => tableOfRows(entity, rows)),
      vocabularies,
    ),
  )
}
