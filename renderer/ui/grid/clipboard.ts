import { escapeXml } from '../../../electron/domain/markup.ts'

/** Quotes count only round a whole cell: Excel leaves the ones in 23°30'15"S as they are. */
const CELL = /(?:"([^"]*(?:""[^"]*)*)"|([^\t\r\n]*))(\t|\r\n|\r|\n|$)/y
/** An apostrophe of the person's own is guarded too, so that a paste can always take exactly one off. */
const RUNS_AS_FORMULA = /^'*[=+\-@]/
const NUMBER = /^-?\d+(?:,\d+)?$/

/** The cells that Excel or LibreOffice put on the clipboard as text. */
export function readClipboard(text: string): string[][] {
  const lines: string[][] = []
  let line: string[] = []
  CELL.lastIndex = 0
  while (CELL.lastIndex < text.length || line.length > 0) {
    const [, quoted, plain = '', end] = CELL.exec(text) ?? []
    const cell = quoted?.replaceAll('""', '"').replace(/\r\n?/g, '\n') ?? plain
    line.push(cell.startsWith("'") && RUNS_AS_FORMULA.test(cell) ? cell.slice(1) : cell)
    if (end === '\t') continue
    lines.push(line)
    line = []
  }
  return lines
}

function plainCell(text: string): string {
  const safe = RUNS_AS_FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text
  return /^"|[\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe
}

/** Excel reads the style and LibreOffice the attribute. Without them "007" becomes 7, and "3-12" a date. */
const AS_TEXT = ` style="mso-number-format:'\\@'" sdnum="1046;0;@"`

function htmlCell(text: string, isAmount: boolean): string {
  const content = escapeXml(text).replaceAll('\n', '<br style="mso-data-placement:same-cell">')
  return `<td${isAmount && NUMBER.test(text) ? '' : AS_TEXT}>${content}</td>`
}

/** `amounts` says which columns hold numbers to calculate with. All else stays text. */
export function writeClipboard(
  lines: readonly (readonly string[])[],
  amounts: readonly boolean[],
): { text: string; html: string } {
  const rows = lines.map((line) => line.map((text, at) => htmlCell(text, amounts[at] ?? false)).join(''))
  return {
    text: lines.map((line) => `${line.map(plainCell).join('\t')}\r\n`).join(''),
    html: `<meta charset="utf-8"><table><tr>${rows.join('</tr><tr>')}</tr></table>`,
  }
}
