import { MAX_FILE_BYTES } from '../../../domain/imports/file-choice.ts'
import type { FieldValue } from '../../../domain/catalogue/field.ts'
import { MAX_CELLS, MAX_COLUMNS } from '../../../sheets/read/file-error.ts'
import { columnsOf, type Table } from '../../../sheets/write/table.ts'
import type { JobOutput } from './job-output.ts'
import { countRows, type SelectedHost, splitByRows } from './selection.ts'
import { type SheetSource, sheetTables } from './sheet-tables.ts'

export interface PartLimits {
  bytes: number
  rows: number
  /** Of the values as text, before compression. */
  characters: number
}

/**
 * What an import takes. The rows of a whole part are held to what one sheet has room for, and its text to half of
 * the 400 MB that a CSV zip may inflate to, since a character may take two bytes.
 */
export const IMPORT_LIMITS: PartLimits = { bytes: MAX_FILE_BYTES, rows: 1_048_575, characters: 200_000_000 }

/** An export with more rows is measured on a sample first, so that it is seldom written twice. */
const ROWS_WORTH_MEASURING = 200_000
const SAMPLE = { runs: 8, rows: 1500 }
const MARGIN = 0.93

type Write = (tables: Table[]) => AsyncIterable<Buffer>

class TooMuchText extends Error {}

function roughLength(value: FieldValue | undefined): number {
  if (value === null || value === undefined) return 0
  return typeof value === 'string' ? value.length : typeof value === 'object' ? value.toString().length : 10
}

/** The same tables, which fail once more than `limit` characters have been read from them. */
function capped(tables: Table[], limit: number): Table[] {
  let characters = 0
  return tables.map((table) => {
    const width = columnsOf(table).length
    const columns = columnsOf(table).filter(({ blank }) => !blank)
    async function* batches() {
      for await (const batch of table.batches) {
        characters += batch.length * width
        for (const row of batch) for (const { valueIn } of columns) characters += roughLength(valueIn(row))
        if (characters > limit) throw new TooMuchText()
        yield batch
      }
    }
    return { ...table, batches: batches() }
  })
}

function hasImportableShape(tables: Table[]): boolean {
  const widths = tables.map((table) => columnsOf(table).length)
  const cells = tables.reduce((sum, { rowCount }, index) => sum + (rowCount + 1) * (widths[index] ?? 0), 0)
  const longest = Math.max(...tables.map(({ rowCount }) => rowCount))
  return longest <= IMPORT_LIMITS.rows && cells <= MAX_CELLS && Math.max(...widths) <= MAX_COLUMNS
}

function splitEvenly(hosts: readonly SelectedHost[], parts: number): SelectedHost[][] {
  const size = Math.ceil(hosts.length / parts)
  return Array.from({ length: Math.ceil(hosts.length / size) }, (_, at) =>
    hosts.slice(at * size, (at + 1) * size),
  )
}

async function rowsThatFit(
  source: SheetSource,
  hosts: readonly SelectedHost[],
  write: Write,
  limits: PartLimits,
): Promise<number> {
  if (countRows(hosts) <= ROWS_WORTH_MEASURING) return limits.rows
  const sample = splitEvenly(hosts, SAMPLE.runs).flatMap((run) => splitByRows(run, SAMPLE.rows)[0] ?? [])
  let bytes = 0
  for await (const chunk of write(await sheetTables({ ...source, onRows: () => source.onRows(0) }, sample)))
    bytes += chunk.length
  return Math.min(limits.rows, (MARGIN * limits.bytes * countRows(sample)) / bytes)
}

/** Writes one file, or as many as it takes for each to import. A host and all that is under it stay together. */
export async function writeParts(
  output: JobOutput,
  source: SheetSource,
  hosts: readonly SelectedHost[],
  write: Write,
  limits: PartLimits,
): Promise<void> {
  async function tryPart(part: SelectedHost[]): Promise<boolean> {
    const tables = await sheetTables(source, part)
    if (part.length <= 1) return output.add(write(tables))
    if (!hasImportableShape(tables)) return false
    try {
      return await output.add(write(capped(tables, limits.characters)), { maxBytes: limits.bytes })
    } catch (error) {
      if (error instanceof TooMuchText) return false
      throw error
    }
  }

  const waiting =
    hosts.length > 0 ? splitByRows(hosts, await rowsThatFit(source, hosts, write, limits)) : [[]]
  for (let part = waiting.shift(); part; part = waiting.shift()) {
    if (!(await tryPart(part))) waiting.unshift(...splitEvenly(part, 2))
  }

  const { files, notes } = output
  if (files.length === 1) return
  for (const [index, file] of files.entries()) file.suffix = `_parte${index + 1}de${files.length}`
  notes.push(
    `Os dados não cabem em um só arquivo importável e foram divididos em ${files.length} partes. Cada parte pode ser importada sozinha.`,
  )
}
