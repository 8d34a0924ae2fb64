/*
 * Turns a staged batch into parsed rows. The cells ["M1", "Fêmea"] of row 12 become `{ other_catalog_numbers: 'M1', sex: 'F' }`,
 * and keep their place, so that an error can say "Hospedeiros!B12".
 */
import {
  blankValues,
  type Entity,
  fieldsOf,
  type LooseValues,
  sheetFieldsOf,
} from '../../../../domain/catalogue/entities.ts'
import { type Field, type FieldValue, inOneShape } from '../../../../domain/catalogue/field.ts'
import { type ParseContext, parseField } from '../../../../domain/catalogue/parse-field.ts'
import { rulesFor } from '../../../../domain/catalogue/rules.ts'
import { type ImportBatch, type ImportRow, ROW_HEAD } from '../../../../domain/imports/rows.ts'
import type { Parsed } from '../../../../domain/parse/result.ts'
import { slices, textOf } from '../../../store/rows/look-up.ts'
import type { Ref } from './steps.ts'

/** Few enough that a row's values are gone before the garbage collector has to move them. */
const ROWS_AT_ONCE = 1000

/** What a new row may get from the server, whichever columns its sheet has. */
const FILLED: Record<Entity, readonly string[]> = {
  institution: [],
  pathogen: [],
  laboratory: [],
  host: [],
  sample: ['host_id', 'other_sample_id'],
  aliquot: ['sample_id', 'material_entity', 'tube_id'],
  diagnosis: ['sample_id', 'aliquot_id', 'supersedes_id'],
  tube_event: ['sample_id', 'aliquot_id'],
  shipment: [],
  shipment_item: [],
  pool: [],
  pool_member: [],
  pool_result: [],
}

/** Columns of these types repeat a few values that are slow to parse, so each is parsed once. */
const REPETITIVE = new Set<Field['type']>(['enum', 'uf', 'date', 'position', 'municipality'])

/** What the rows of one batch share. */
export interface Layout {
  entity: Entity
  sheet: string
  letters: Map<string, string | null>
  /** The entity's own fields that a row may give. */
  fields: [string, Field][]
  /** The columns of a new row. */
  columns: string[]
  noteLabels: readonly string[]
  checkNew: ReturnType<typeof rulesFor>
}

export interface RowProblem {
  code: string
  field: string | null
  message: string
}

/** What is remembered of a row once it is in the plan, for its children and for the rows that repeat it. */
export interface PlannedRow {
  layout: Layout
  line: number
  /** Null while not yet in the plan, and for a row that failed. */
  ref: Ref | null
  parentRef: Ref | null
  /** The held-back row on which anything written under this one waits. */
  heldBy: PlannedRow | null
  /** The person chose to leave its record, or its parent's, deleted. */
  staysDeleted?: boolean
  /** A host's catalogue number, or a stored sample's id. */
  code: string | null
  /** For a host that came in a package: its laboratory. */
  origin?: string
  /** For a sample that was named by the label of one of its tubes: that label. */
  tube?: string
  /** For a tube: what it holds before the file's new events. Null where that is not known. */
  balance_ul?: number | null
  balance_mg?: number | null
  /** For a tube: the UUID that the file gives it, by which shipments name it. */
  uuid?: string | null
}

export interface StagedRow {
  key: number
  parentKey: number | null
  planned: PlannedRow
  /** Parsed afresh: its own fields and its references, and then what the server fills. */
  values: LooseValues
  errors: RowProblem[] | null
  warnings: RowProblem[] | null
  /** The person said that it is the stored record that it looks like, and so accepted its values. */
  confirmed?: boolean
}

export function layoutOf({
  entity,
  sheet,
  fields,
  columns,
  noteLabels = [],
}: Omit<ImportBatch, 'rows'>): Layout {
  const given = new Set([...fields, ...(entity === 'sample' ? ['other_sample_id'] : [])])
  const own = Object.entries(fieldsOf(entity)).filter(([name]) => given.has(name))
  const stored = [...new Set(['uuid', ...FILLED[entity], ...own.map(([name]) => name)])]
  return {
    entity,
    sheet,
    letters: new Map(fields.map((name, index) => [name, columns[index] ?? null])),
    fields: own,
    noteLabels,
    columns: stored,
    checkNew: rulesFor(entity, 'import', [...stored, ...fields]),
  }
}

/** `Hospedeiros!F12`. What has no column of its own is placed at the row's first cell. */
export function placeOf({ layout, line }: PlannedRow, field: string | null = null): string {
  return `${layout.sheet}!${(field && layout.letters.get(field)) || 'A'}${line}`
}

export function warn(row: StagedRow, warning: RowProblem): void {
  row.warnings = [...(row.warnings ?? []), warning]
}

/** Each value of a dictionary is parsed once. */
function valueParser(
  field: Field,
  context: ParseContext,
  dictionary: readonly unknown[] | null | undefined,
): (raw: unknown) => Parsed<FieldValue> {
  if (dictionary) {
    const known = Array<Parsed<FieldValue> | null>(dictionary.length).fill(null)
    return (raw) => (known[raw as number] ??= parseField(field, dictionary[raw as number], context))
  }
  if (!REPETITIVE.has(field.type)) return (raw) => parseField(field, raw, context)
  const known = new Map<unknown, Parsed<FieldValue>>()
  return (raw) => {
    let result = known.get(raw)
    if (!result) known.set(raw, (result = parseField(field, raw, context)))
    return result
  }
}

function columnParser(
  field: Field,
  context: ParseContext,
  dictionary: readonly unknown[] | null | undefined,
): (raw: unknown, values: LooseValues) => Parsed<FieldValue> {
  const { ufField } = field
  if (field.type === 'municipality' && ufField) {
    const byUf = new Map<unknown, ReturnType<typeof columnParser>>()
    return (raw, values) => {
      const uf = textOf(values[ufField])
      let parse = byUf.get(uf)
      if (!parse) byUf.set(uf, (parse = valueParser(field, { ...context, uf }, dictionary)))
      return parse(raw, values)
    }
  }
  return valueParser(field, context, dictionary)
}

interface ColumnReader {
  name: string
  at: number
  parse: ReturnType<typeof columnParser>
}

function readColumn(
  { name, at, parse }: ColumnReader,
  source: readonly ImportRow[],
  rows: readonly StagedRow[],
): void {
  for (let index = 0; index < rows.length; index++) {
    const raw = source[index]?.[at]
    const row = rows[index]
    if (raw === null || !row) continue
    const result = parse(raw, row.values)
    if (result.ok) row.values[name] = result.value
    else (row.errors ??= []).push({ code: result.code, field: name, message: result.message })
  }
}

/** No client is trusted: every value goes through the catalogue's parser again. */
export function* readBatch(batch: ImportBatch, context: ParseContext): Generator<StagedRow[]> {
  const layout = layoutOf(batch)
  // In the catalogue's order, which has each UF before its municipality.
  const readers = Object.entries(sheetFieldsOf(batch.entity))
    .filter(([name]) => batch.fields.includes(name))
    .map(([name, field]) => ({
      name,
      at: ROW_HEAD + batch.fields.indexOf(name),
      parse: columnParser(inOneShape(field), context, batch.dictionaries?.[batch.fields.indexOf(name)]),
    }))
  const blank = blankValues([...layout.columns, ...batch.fields])

  function blankRow(cells: ImportRow): StagedRow {
    const planned: PlannedRow = {
      layout,
      line: cells[1],
      ref: null,
      parentRef: null,
      heldBy: null,
      code: null,
    }
    return { key: cells[0], parentKey: cells[2], planned, values: { ...blank }, errors: null, warnings: null }
  }
  for (const source of slices(batch.rows, ROWS_AT_ONCE)) {
    const rows = source.map(blankRow)
    for (const reader of readers) readColumn(reader, source, rows)
    yield rows
  }
}
