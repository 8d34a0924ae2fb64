import { isBlankMarker } from '../../domain/parse/clean.ts'
import { fold } from '../../domain/text.ts'
import { cellText, type Cell, type Row, type Sheet } from '../read/workbook.ts'

/** Spares nearly every row the folding. */
const MAY_BE_LABEL =
  /^(?:tota|sub|soma|sum|m[eé]di|mean|aver|desv|preval|grand|n tot|σ|m[ií]nimo|m[aá]ximo|contag|positivos|negativos)/i
const TOTAL = /^(?:(?:sub[- ]?|grand |n )?tota(?:l|is|ls)|soma(?:toria|torio)?|sum|σ)(?![\p{L}\d_-])/u
const STATISTIC =
  /^(?:medi(?:as?|ana|an)|mean|average|desvio[- ]padrao|prevalencia|minimo|maximo|contagem|positivos|negativos)(?: geral| total| d[aeo]s? .*| ?\(.*\))?[:.]?$/
const PLAIN_TOTAL = /^(?:sub[- ]?)?tota(?:l|is)(?: geral)?[:.]?$/i
const CODE = /^[\p{L}_ -]+\d[\w./-]*$/u

/** A text that a record would have and a row of totals would not: "M-4" or "Macho", but not "97" or "3 animais". */
const isWord = (cell: Cell): cell is string =>
  typeof cell === 'string' && /^\p{L}/u.test(cell) && !isBlankMarker(cell)

function isLabel(text: string): boolean {
  return MAY_BE_LABEL.test(text) && (TOTAL.test(fold(text)) || STATISTIC.test(fold(text)))
}

/** "Média" may also be a parasite load, so the rest of the row must look like totals too. */
function isLabelled({ cells }: Row): boolean {
  const first = cells.find((cell) => typeof cell === 'string' && cell !== '-')
  if (typeof first !== 'string' || !isLabel(first)) return false
  const words = cells.filter(isWord).filter((word) => !isLabel(word))
  if (words.length === 0) return true
  // Whatever was filled down into it, or written beside it as in "n = 3", short of a record's id.
  if (first === cells[0] && PLAIN_TOTAL.test(first) && !words.some((word) => CODE.test(word))) return true
  // As in "TOTAL | positivos | 3", and not in "SOMA | Sociedade de Mastozoologia".
  const hasNumber = cells.some((cell) => /^\d/.test(cellText(cell)))
  return hasNumber && TOTAL.test(fold(first)) && words.length <= 2 && !words.some((word) => /\d/.test(word))
}

/** A record may hold such a formula too, as when a missing weight is filled with the mean. It then has an id. */
function isSummed({ cells }: Row): boolean {
  const words = cells.filter(isWord)
  return words.length <= 2 && !words.some((word) => /\d/.test(word) && !/total|m[eé]dia/i.test(word))
}

/** The rows of totals or means, known by their label or by their formulas. */
export function findTotals(sheet: Sheet, rows: readonly Row[]): Set<Row> {
  const { summingRows } = sheet
  const found = [rows.filter(isLabelled), rows.filter((row) => summingRows.has(row.number) && isSummed(row))]
  // What most rows have is no total: ids such as "SOMA 12", or a formula that numbers them.
  return new Set(found.filter(({ length }) => length <= Math.max(2, rows.length * 0.6)).flat())
}
