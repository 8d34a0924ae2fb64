import { z } from 'zod'
import { ENTITY_NAMES } from '../catalogue/entities.ts'
import type { FieldValue } from '../catalogue/field.ts'
import { Dictionary, repeatsText } from './packing.ts'

export const MAX_BATCH_ROWS = 5000
/** The cells of a row that come before its values. */
export const ROW_HEAD = 3

/**
 * One checked row on its way to the server.
 * - `key` is unique in the whole import.
 * - `line` is the row number that Excel shows.
 * - `parent` is the key of a sample's host, or of an aliquot's or diagnosis's sample, when that is in the same import.
 *   When it is null, the server finds the stored parent by the row's reference columns.
 * - The values follow in the order of the batch's `fields`, already parsed; a blank is null.
 */
export type ImportRow = [key: number, line: number, parent: number | null, ...values: FieldValue[]]

/** Rows of one entity from one sheet. Parents are sent before their children. */
export const importBatchSchema = z.object({
  entity: z.enum(ENTITY_NAMES),
  /** The sheet's name in the person's file, for messages. */
  sheet: z.string().max(200),
  /** Names from `sheetFieldsOf(entity)`. */
  fields: z.array(z.string()).max(200),
  /** The column letter of each field in the person's file; null for a fixed value. */
  columns: z.array(z.string().max(4).nullable()).max(200),
  /** Notes that begin with one of these and a colon are text kept from another column, and add to stored notes. */
  noteLabels: z.array(z.string().max(4000)).max(2000).optional(),
  /** For each field, optionally, a list of values. That field's cells are then indexes into it, or null. */
  dictionaries: z.array(z.array(z.unknown()).max(MAX_BATCH_ROWS).nullable()).max(200).optional(),
  /** Only the head of a row is checked here, for speed. The server runs every value through `parseField`. */
  rows: z
    .custom<ImportRow[]>(Array.isArray, 'Informe a lista de linhas.')
    .refine((rows) => rows.length <= MAX_BATCH_ROWS, `Um lote aceita até ${MAX_BATCH_ROWS} linhas.`)
    .refine((rows) => rows.every(hasRowHead), 'Linha de importação inválida')
    .meta({ type: 'array', maxItems: MAX_BATCH_ROWS, items: {} }),
})

export type ImportBatch = z.infer<typeof importBatchSchema>

/** A batch ready to be sent, so that no process on its way has to build its rows again. */
export interface EncodedBatch {
  rows: number
  json: ArrayBuffer
}

/** Uses up `batch`, whose rows are packed in place. */
export function encodeBatch(batch: ImportBatch): EncodedBatch {
  const { fields, rows } = batch
  const dictionaries = fields.map((_, field) => {
    const at = ROW_HEAD + field
    if (!repeatsText(rows.length, (index) => rows[index]?.[at])) return null
    const dictionary = new Dictionary<FieldValue>()
    rows.forEach((row) => (row[at] = dictionary.indexOf(row[at] ?? null)))
    return dictionary.values
  })
  const json = new TextEncoder().encode(JSON.stringify({ ...batch, dictionaries })).buffer
  return { rows: rows.length, json }
}

function hasRowHead(row: unknown): boolean {
  return (
    Array.isArray(row) &&
    Number.isInteger(row[0]) &&
    Number.isInteger(row[1]) &&
    (row[2] === null || Number.isInteger(row[2]))
  )
}
