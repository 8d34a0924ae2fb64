import { SheetFileError } from './file-error.ts'
import { SheetBuilder, type Budget } from './sheet-builder.ts'
import { errorInText, type Sheet } from './workbook.ts'
import { textCell } from './xml.ts'

const DELIMITERS = ['\t', ';', ',', '|']
const QUOTE = 0x22
const LINE_FEED = 0x0a
const RETURN = 0x0d
const SPACE = 0x20
/** In a narrower table, the lines of a real note could pass for rows. */
const FEWEST_COLUMNS = 4
const SAMPLE_CHARACTERS = 64 * 1024
/** The apostrophe that our CSV export, like others, puts before text that Excel would run as a formula. */
const FORMULA_GUARD = /^'(?='*[=+\-@\t\r])/
const TEXT_FORMULA = /^="([^"]*)"$/

interface Visitor {
  field(column: number, text: string): void
  endRow(fields: number): void
}

/** The index of the quote that closes the one at `open`, or -1. */
function closingQuote(text: string, open: number): number {
  let at = text.indexOf('"', open + 1)
  while (at >= 0 && text.charCodeAt(at + 1) === QUOTE) at = text.indexOf('"', at + 2)
  return at
}

/** Whether the lines from `from` to the one that holds `to` would each be a whole row, were there no quotes. */
function spansRows(text: string, from: number, to: number, delimiter: string, width: number): boolean {
  let end = to
  while (end < text.length && text[end] !== '\n' && text[end] !== '\r') end++
  const lines = text.slice(from, end).split(/[\r\n]+/)
  return width >= FEWEST_COLUMNS && lines.every((line) => line.split(delimiter).length === width)
}

/**
 * Whether the quote at `at` is a ditto mark that no program quoted: it is alone in its field, its line is a whole row,
 * and the quote that would close it does not end a text.
 */
function isDitto(
  text: string,
  at: number,
  delimiter: string,
  above: { end: number; width: number },
): boolean {
  const isEdge = (index: number): boolean => `${delimiter}\r\n`.includes(text.charAt(index))
  if (!isEdge(at + 1)) return false
  const end = at + text.slice(at, at + SAMPLE_CHARACTERS).search(/[\r\n]|$/)
  if (text.slice(above.end, end).split(delimiter).length !== above.width) return false
  const close = closingQuote(text, at)
  return (
    close < 0 || text[close - 1] === delimiter || !isEdge(close + 1) || (close > end + 2 && isEdge(close - 1))
  )
}

/** Walks over RFC 4180 records. False if it stopped at a quote that never closes, or that is most likely stray. */
function walk(text: string, delimiter: string, visitor: Visitor, verbatim = false): boolean {
  const separator = delimiter.charCodeAt(0)
  const fieldEnd = (from: number): number => {
    let at = from
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code === separator || code === LINE_FEED || code === RETURN) break
    }
    return at
  }

  let column = 0
  const above = { end: 0, width: 0 }
  for (let at = 0; at < text.length || column > 0; at++) {
    while (text.charCodeAt(at) === SPACE) at++
    const start = at
    if (text.charCodeAt(start) === QUOTE && (verbatim || !isDitto(text, start, delimiter, above))) {
      const close = closingQuote(text, start)
      if (close < 0) return false
      at = fieldEnd(close + 1)
      const content = text.slice(start + 1, close)
      const trailing = at > close + 1 && text.slice(close + 1, at).trim() !== ''
      // A stray quote that pairs with one on a later line would swallow the rows between them.
      if (
        /[\r\n]/.test(content) &&
        (trailing || (!verbatim && spansRows(text, above.end, close, delimiter, above.width)))
      )
        return false
      visitor.field(column, trailing ? text.slice(start, at) : content.replaceAll('""', '"'))
    } else if ((at = fieldEnd(start)) > start) visitor.field(column, text.slice(start, at))

    column++
    if (text.charCodeAt(at) === separator) continue
    if (text.startsWith('\r\r\n', at)) at += 2
    else if (text.startsWith('\r\n', at)) at++
    visitor.endRow(column)
    above.end = at + 1
    if (column > 1) above.width = column
    column = 0
  }
  return true
}

/** How well a delimiter fits: the rows that share its commonest width, with wider tables winning ties. */
function fit(sample: string, delimiter: string): number {
  const rowsByWidth = new Map<number, number>()
  walk(sample, delimiter, {
    field: () => undefined,
    endRow: (width) => rowsByWidth.set(width, (rowsByWidth.get(width) ?? 0) + 1),
  })
  rowsByWidth.delete(1)
  return Math.max(0, ...Array.from(rowsByWidth, ([width, rows]) => rows * Math.log2(width + 2)))
}

function findDelimiter(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS)
  // Decimal commas make commas look regular in a file that is split by something else.
  const fits = DELIMITERS.map((delimiter) =>
    fit(
      delimiter === ',' && /[;\t]/.test(sample)
        ? sample.replace(/(?<=[;\t]-?[\d.]+),(?=\d+[;\t\r\n])/g, '')
        : sample,
      delimiter,
    ),
  )
  return DELIMITERS[fits.indexOf(Math.max(...fits))] ?? ','
}

function unguarded(text: string): string {
  if (text.startsWith("'")) return text.replace(FORMULA_GUARD, '')
  return text.startsWith('=') ? text.replace(TEXT_FORMULA, '$1') : text
}

/**
 * Cells stay text: what `1.234` or `03/04/05` means is decided later, for its whole column.
 * A `verbatim` file, such as our own export, never held a formula, so its `#N/A` is text too.
 */
export function readDelimited(
  content: string,
  name: string,
  budget: Budget,
  verbatim = false,
  delimiter?: string,
): Sheet {
  const declared = /^"?sep=(.)"?[,;\t]*\r?\n/i.exec(content.slice(0, 200))
  const text = declared ? content.slice(declared[0].length) : content
  const builder = new SheetBuilder(budget)
  const above: (string | undefined)[] = []
  let number = 1
  const complete = walk(
    text,
    declared?.[1] ?? delimiter ?? findDelimiter(text),
    {
      field(column, raw) {
        const error = verbatim ? null : errorInText(raw)
        if (error) return builder.set(column, error)
        const cell = raw === above[column] ? above[column] : textCell(unguarded(raw))
        builder.set(column, cell)
        if (cell === raw) above[column] = cell
      },
      endRow: () => builder.endRow(number++),
    },
    verbatim,
  )
  if (!complete)
    throw new SheetFileError('UNCLOSED_QUOTE', { detail: `Veja a linha ${number} de "${name}".` })
  return builder.finish(name)
}
