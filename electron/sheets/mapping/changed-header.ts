import { squash } from '../../domain/text.ts'
import { type Cell, cellText, type Row } from '../read/workbook.ts'
import { isOwnHeader, matchHeader, splitHeader } from './headers.ts'
import { restatesReading } from './restated-reading.ts'

const OPENING_CELLS = 3

const plainName = (header: string): string => squash(splitHeader(header).name)
const namesField = (header: string): boolean => matchHeader(header).length > 0

/** Equal for two spellings of one column. */
function meaningOf(header: string): string {
  const { name, unit, dateOrder } = splitHeader(header)
  const [match] = matchHeader(header)
  return [match?.target.id ?? squash(name), match?.part, unit, dateOrder].join('\t')
}

/** A header typed again, column by column, beside the first one's text. */
type Retyped = { column: number; was: string; is: string }[]

/** A new column that is empty, or names no field and no unit, changes nothing: it is listed as not imported. */
function isChanged(header: Retyped, under: readonly Row[]): boolean {
  return header.some(({ column, was, is }) =>
    was
      ? squash(was) !== squash(is) && meaningOf(was) !== meaningOf(is)
      : (namesField(is) || /unid|unit/i.test(is)) && under.some(({ cells }) => cells[column] !== undefined),
  )
}

/** Spares nearly all rows the comparison: a header has the first name somewhere, or opens with a known one. */
function mayBeHeader(first: string, names: ReadonlySet<string>): (cells: readonly Cell[]) => boolean {
  const lowerFirst = first.toLowerCase()
  const verdicts = new Map<string, boolean>()
  const isName = (cell: string): boolean => {
    if (/\d/.test(cell)) return false
    let verdict = verdicts.get(cell)
    if (verdict === undefined) verdicts.set(cell, (verdict = names.has(plainName(cell)) || namesField(cell)))
    return verdict
  }
  return (cells) => {
    for (let column = 0, seen = 0; column < cells.length; column++) {
      const cell = cells[column]
      if (cell !== undefined) seen++
      if (typeof cell !== 'string') continue
      if (seen <= OPENING_CELLS && isName(cell)) return true
      if (cell.length === first.length && cell.toLowerCase() === lowerFirst) return true
    }
    return false
  }
}

/** Null for a row that is no header. */
function retypedReader(header: Row | undefined): (row: Row) => Retyped | null {
  const headers = Array.from(header?.cells ?? [], cellText)
  const named = headers.filter((text) => plainName(text) && !isOwnHeader(text))
  const [first] = named
  if (!first || named.length < 2) return () => null
  const names = new Set(named.map(plainName))
  const isCandidate = mayBeHeader(first, names)
  return ({ cells }) => {
    if (!isCandidate(cells)) return null
    const pairs = Array.from(cells, (cell, column) => ({
      column,
      was: headers[column] ?? '',
      is: cellText(cell),
    })).filter(({ was, is }) => is && !isOwnHeader(was))
    const repeated = pairs.filter(({ is }) => names.has(plainName(is)))
    const fields = pairs.filter(({ is }) => namesField(is))
    const known = new Set([...repeated, ...fields]).size
    // A record may repeat names too, as with "Sangue" under "Sangue", but hardly the first one, or those of fields.
    const isSure = fields.length >= 2 || repeated.some(({ is }) => plainName(is) === plainName(first))
    const isHeader =
      (isSure && known >= Math.max(2, Math.min(pairs.length, named.length) * 0.6)) ||
      repeated.filter((pair) => fields.includes(pair)).length >= 3
    return isHeader ? pairs : null
  }
}

export interface LaterHeaders {
  /** The header typed again, however it is spelt. */
  repeats: Set<Row>
  /** Each row that is, or lies under, a header with another order, unit or column, with that header's row number. */
  underChanged: Map<Row, number>
}

export function findLaterHeaders(header: Row | undefined, rows: readonly Row[]): LaterHeaders {
  const read = retypedReader(header)
  const restates = restatesReading(header, rows[0])
  const starts: { index: number; row: Row; retyped: Retyped | null }[] = []
  rows.forEach((row, index) => {
    const retyped = read(row)
    if (retyped || restates(row)) starts.push({ index, row, retyped })
  })
  const found: LaterHeaders = { repeats: new Set(), underChanged: new Map() }
  starts.forEach(({ index, row, retyped }, position) => {
    const under = rows.slice(index + 1, starts[position + 1]?.index)
    if (retyped && !isChanged(retyped, under)) found.repeats.add(row)
    else for (const each of [row].concat(under)) found.underChanged.set(each, row.number)
  })
  return found
}
