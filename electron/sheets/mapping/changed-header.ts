import { squash } from '../../domain/text.ts'
import { cellText, type Row } from '../read/workbook.ts'
import { isOwnHeader, splitHeader } from './headers.ts'

const plainName = (header: string): string => squash(splitHeader(header).name)

/** Null for a row that is no header. One typed again still has the first name, which spares most rows the rest. */
function comparedWith(header: Row | undefined): (row: Row) => 'same' | 'changed' | null {
  const headers = Array.from(header?.cells ?? [], cellText).map((text) => (isOwnHeader(text) ? '' : text))
  const first = headers.find(Boolean)?.toLowerCase()
  const isFirst = (cell: unknown): boolean =>
    typeof cell === 'string' && cell.length === first?.length && cell.toLowerCase() === first
  let names: Set<string> | undefined
  return ({ cells }) => {
    if (!cells.some(isFirst)) return null
    const pairs = headers
      .map((was, column) => ({ was, is: cellText(cells[column]) }))
      .filter(({ was, is }) => was && is)
    names ??= new Set(headers.filter(Boolean).map(plainName))
    const known = pairs.filter(({ is }) => names?.has(plainName(is)))
    if (known.length < Math.max(2, pairs.length * 0.6)) return null
    return pairs.every(({ was, is }) => squash(was) === squash(is)) ? 'same' : 'changed'
  }
}

/** Each row that is, or lies under, a header with another order, unit or column, with that header's row number. */
export function underChangedHeader(header: Row | undefined, rows: readonly Row[]): Map<Row, number> {
  const compare = comparedWith(header)
  const found = new Map<Row, number>()
  let changedAt: number | null = null
  rows.forEach((row) => {
    const likeness = compare(row)
    if (likeness) changedAt = likeness === 'changed' ? row.number : null
    if (changedAt !== null) found.set(row, changedAt)
  })
  return found
}
