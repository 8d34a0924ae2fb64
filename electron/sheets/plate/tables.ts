/* Finds the tables of results in a workbook, and their columns, by name: every software version moves them. */
import { fold, squash } from '../../domain/text.ts'
import { cellText, type Row, type Sheet } from '../read/workbook.ts'
import { wellIn } from './cells.ts'

/** Each column's names, squashed. Where a table has two of them, the first wins. */
const NAMES = {
  well: ['wellposition', 'pos', 'position', 'well', 'poco', 'posicao'],
  target: ['targetname', 'target', 'detector', 'detectorname', 'genename', 'alvo'],
  dye: ['reporter', 'fluor', 'dye', 'fluoroforo'],
  sample: ['samplename', 'sample', 'name', 'amostra'],
  task: ['task', 'content', 'sampletype', 'type'],
  omit: ['omit', 'omitted', 'excluded'],
  include: ['include'],
  noAmp: ['noamp'],
}
const VERDICTS = ['ampstatus', 'call', 'status', 'ctcomment']

/** StepOne writes a Cyrillic т, which another program may save as "_", "?" or two stray letters. */
const CQ = /^(?:valor (?:de |do )?)?c(?:r?[tт_?]|[qp]|\([tq]\)|n[‚,])(?: value)?$/

export type Columns = Partial<Record<keyof typeof NAMES, number>> & {
  well: number
  cq: number
  verdicts: number[]
}

export interface Table {
  sheet: Sheet
  header: Row | undefined
  rows: Row[]
  columns: Columns
  /** The dye that a line above the table names. */
  channel?: string
  /** How many columns the plate has, where a line above says so. */
  plateColumns?: number
}

export function namesIn(row: Row | undefined): string[] {
  return Array.from(row?.cells ?? [], (cell) => (typeof cell === 'string' ? squash(cell) : ''))
}

function placesOf<T>(items: readonly T[], matches: (item: T) => boolean): number[] {
  return items.flatMap((item, index) => (matches(item) ? index : []))
}

/** All that a header names but the Cq. */
export function namedColumns(header: Row | undefined): Omit<Columns, 'well' | 'cq'> & { well?: number } {
  const names = namesIn(header)
  const found = Object.entries(NAMES).map(
    ([column, known]) => [column, known.map((name) => names.indexOf(name)).find((at) => at >= 0)] as const,
  )
  // "No." is a Rotor-Gene's tube, and in any other table just a line's number.
  const tube = ['no', 'name', 'type'].every((name) => names.includes(name)) ? names.indexOf('no') : undefined
  const columns = Object.fromEntries(found)
  return {
    ...columns,
    well: columns.well ?? tube,
    verdicts: placesOf(names, (name) => VERDICTS.includes(name)),
  }
}

function cqColumns({ cells }: Row): number[] {
  return placesOf(cells, (cell) => typeof cell === 'string' && cell.length < 20 && CQ.test(fold(cell)))
}

/** Only a person can choose between them. */
export function hasTwoCqs({ header }: Table): boolean {
  return header !== undefined && cqColumns(header).length > 1
}

/** The header's delimiter. The lines above a small table may outnumber it, and have commas of their own. */
export function delimiterIn(text: string): string | undefined {
  for (const [line] of text.matchAll(/^.{0,200}\b(?:well|pos|no\.).{0,2000}$/gim))
    for (const delimiter of ['\t', ';', ',']) {
      const header = { number: 0, cells: line.split(delimiter).map((cell) => cell.replaceAll('"', '')) }
      if (cqColumns(header).length > 0 && namedColumns(header).well !== undefined) return delimiter
    }
  return undefined
}

const CHANNELS = [/analysis of Cycling [A-Z]\.([^(]+)/i, /Selected Filter: *([^(]+|\(.+\))/i]
const PLATE_COLUMNS: Record<string, number> = { 48: 8, 96: 12, 384: 24 }

/** A table ends where another starts, or at a "[Section]". */
export function findTables(sheet: Sheet): Table[] {
  const tables: Table[] = []
  const above: Pick<Table, 'channel' | 'plateColumns'> = {}
  let open: Table | undefined
  for (const row of sheet.rows) {
    const [cq] = cqColumns(row)
    const { well, ...columns } = cq === undefined ? { well: undefined, verdicts: [] } : namedColumns(row)
    if (cq !== undefined && well !== undefined) {
      tables.push((open = { sheet, header: row, rows: [], columns: { ...columns, well, cq }, ...above }))
      continue
    }
    if (!open || !wellIn(row.cells[open.columns.well])) {
      const line = row.cells.map(cellText).join(' ').trim().slice(0, 500)
      const channel = CHANNELS.map((pattern) => pattern.exec(line)?.[1]?.trim()).find(Boolean)
      const block = /^\W*Block Type\D*(48|96|384)/i.exec(line)?.[1]
      if (channel) above.channel = channel
      if (block) above.plateColumns = PLATE_COLUMNS[block]
      if (channel || /^\[.+\]$/.test(line) || namedColumns(row).well !== undefined) open = undefined
    }
    open?.rows.push(row)
  }
  return tables
}

const SURVEYED_ROWS = 500

/**
 * The column with a well in the most rows. A whole Ct looks like a rotor's tube and a target such as N1 like a well, but
 * only the wells are in every row. Letters win by a row, for a number in a line above the table.
 */
function wellColumn({ rows }: Sheet) {
  const columns = new Map<string, { start: number; score: number; wells: Set<string> }>()
  rows.slice(0, SURVEYED_ROWS).forEach(({ cells }, index) => {
    cells.forEach((cell, column) => {
      const well = wellIn(cell)
      if (!well) return
      const lettered = !/^\d/.test(well)
      const key = `${lettered} ${column}`
      const found = columns.get(key) ?? { start: index, score: lettered ? 1.5 : 0, wells: new Set() }
      columns.set(key, found)
      found.score++
      found.wells.add(well)
    })
  })
  return [...columns.values()].sort((a, b) => b.score - a.score)[0]
}

/**
 * The table whose columns a person points out: one with two Cq columns, or else that of the sheet with the most wells.
 * Once they have chosen the column of the `wells`, no row that has one there is left above the table.
 */
export function findAnyTable(
  sheets: readonly Sheet[],
  wells?: number,
): Pick<Table, 'sheet' | 'header' | 'rows'> | undefined {
  const known = sheets.flatMap(findTables).find(hasTwoCqs)
  if (known) return known
  const [best] = sheets
    .flatMap((sheet) => {
      const column = wellColumn(sheet)
      return column ? { sheet, ...column } : []
    })
    .sort((a, b) => b.wells.size - a.wells.size)
  if (!best) return undefined
  const { sheet } = best
  let { start } = best
  while (wells !== undefined && wellIn(sheet.rows[start - 1]?.cells[wells])) start--
  const header = sheet.rows[start - 1]
  return {
    sheet,
    header: header && header.cells.length > 1 ? header : undefined,
    rows: sheet.rows.slice(start),
  }
}
