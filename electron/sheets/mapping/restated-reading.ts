import type { DateOrder } from '../../domain/parse/date.ts'
import { unitSymbol } from '../../domain/parse/number.ts'
import { type Cell, cellText, type Row } from '../read/workbook.ts'
import { matchHeader, splitHeader } from './headers.ts'

const DATE_PATTERN = /(?<!\p{L})(?:(mm?)[-/.]dd?|dd?[-/.]mm?)[-/.][ay]{2,4}(?!\p{L})/iu
/** With a digit it is a value, such as "2 kg". */
const LABEL = /^\D+$/

type Restates = (text: string, cells: readonly Cell[]) => boolean

function orderIn(text: string): DateOrder | undefined {
  const pattern = DATE_PATTERN.exec(text)
  return pattern ? (pattern[1] ? 'mdy' : 'dmy') : undefined
}

/** A unit alone may also be a value that slipped, but then its row has more than units. */
const hasOnlyUnits = (cells: readonly Cell[]): boolean =>
  cells.every((cell) => cell === undefined || unitSymbol(cellText(cell)) !== null)

/** Null for a column of neither measures nor dates. */
function restatesOf(header: string, first: Row | undefined): Restates | null {
  const field = matchHeader(header)[0]?.target.field
  if (field?.type === 'date' || orderIn(header)) {
    const order = orderIn(header) ?? 'dmy'
    return (text) => (orderIn(text) ?? order) !== order
  }
  const stated = splitHeader(header).unit
  if (!stated && field?.type !== 'number') return null
  const unit = stated ?? (field?.unit && unitSymbol(field.unit))
  return (text, cells) => {
    // Straight under a header that gives none, a row of units is for the person to repeat in the mapping.
    const alone = hasOnlyUnits(cells) && (stated || cells !== first?.cells) ? unitSymbol(text) : null
    const label = matchHeader(text).length > 0 || /[([]/.test(text) ? splitHeader(text).unit : null
    return (alone ?? label ?? unit) !== unit
  }
}

/** Tells a row that gives a column another unit or order of dates, in whatever words. */
export function restatesReading(header: Row | undefined, first: Row | undefined): (row: Row) => boolean {
  const columns = Array.from(header?.cells ?? [], cellText).flatMap((text, column) => {
    const restates = restatesOf(text, first)
    return restates ? [{ column, restates }] : []
  })
  return ({ cells }) => {
    for (const { column, restates } of columns) {
      const cell = cells[column]
      if (typeof cell === 'string' && LABEL.test(cell) && restates(cell, cells)) return true
    }
    return false
  }
}
