/* The words and numbers in the cells of an instrument's table. */
import { isBlankMarker, isDash } from '../../domain/parse/clean.ts'
import { parseNumber } from '../../domain/parse/number.ts'
import type { WellResult } from '../../domain/runs/instrument.ts'
import { MAX_WELLS, rowLetter } from '../../domain/runs/layout.ts'
import { squash } from '../../domain/text.ts'
import { type Cell, cellText } from '../read/workbook.ts'

const MAX_CYCLES = 70

/** "A01" is "A1". A number is a rotor's tube, unless the file says how many columns its plate has. */
export function wellIn(cell: Cell, plateColumns?: number): string | null {
  const [, letter, digits] = /^([A-P])?[ :-]?(\d{1,3})$/.exec(cellText(cell).toUpperCase()) ?? []
  const number = Number(digits)
  if (letter) return number >= 1 && number <= 24 ? `${letter}${number}` : null
  if (!(number >= 1 && number <= MAX_WELLS) || cellText(cell).startsWith('-')) return null
  if (!plateColumns) return String(number)
  return `${rowLetter(Math.floor((number - 1) / plateColumns))}${((number - 1) % plateColumns) + 1}`
}

/**
 * A closed list: any other word in a Cq's place, such as "Invalid" or "neg?", must not become a negative.
 * A Brazilian Windows may spell NaN as "NaN (Não é um número)".
 */
const NO_AMPLIFICATION =
  /^(?:undet(?:ermined|ected)?|nan(?:naoeumnumero)?|na|null|noc[tqp]|noamp|nd|notdetected|neg(?:ative|ativo)?|indet(?:erminado|ectavel)?|naodetectado|semct)$/

/** The Cq, null for no amplification, or undefined for what is neither. No Cq has thousands, so any mark is a decimal one. */
export function cqIn(cell: Cell): number | null | undefined {
  if (cell === undefined) return null
  // A spreadsheet stores "25:30" as 1.06 days.
  let value =
    typeof cell === 'object' && cell.kind === 'formatted' && !/[:%]/.test(cell.text) ? cell.value : cell
  if (typeof value === 'string') {
    if (value.includes('?')) return undefined
    if (isDash(value) || NO_AMPLIFICATION.test(squash(value)) || /^> ?[45]\d(?:[.,]0+)?$/.test(value))
      return null
    const number = parseNumber(value, { decimal: value.includes(',') ? ',' : '.' })
    if (number.ok) value = number.value
  }
  if (value === 0 || value === -1) return null
  return typeof value === 'number' && value >= 1 && value <= MAX_CYCLES ? value : undefined
}

/** A Brazilian Excel takes an instrument's 27.989 for thousands, and nothing says afterwards where the point was. */
export function lostItsPoint(cell: Cell): boolean {
  const number = parseNumber(cellText(cell), { decimal: ',' })
  return number.ok && number.value >= 1000
}

/** Null for a blank, and undefined for what is neither yes nor no. */
export function flagIn(cell: Cell): boolean | null | undefined {
  const word = squash(cellText(cell))
  if (/^(?:true|verdadeiro|yes|sim|[ysvtx1])$/.test(word)) return true
  if (/^(?:false|falso|no|nao|[nf0])$/.test(word)) return false
  return isBlankMarker(cellText(cell)) ? null : undefined
}

export function taskIn(cell: Cell): WellResult['task'] {
  const word = squash(cellText(cell))
  if (word === '' || word === 'none') return null
  if (/^(?:ntc|nrt|nac|neg|blockedipc)/.test(word)) return 'negative'
  if (word.startsWith('pos')) return 'positive'
  return /^(?:std|standard)/.test(word) ? 'standard' : 'unknown'
}

const UNSURE = /inconclus|unconfirmed|uncertain|invalid|failed|multict/
const SAYS_NONE = /^(?:noamp|neg(?!ativecontrol)|absen|notdetected|undetermined)/
const SAYS_AMPLIFIED = /^(?:amp$|pos(?!itivecontrol)|presen|detected)/

/** Whether the instrument's own word on a well, such as "No Amp", casts doubt on what its Cq column says. */
export function doubts(verdict: Cell, cq: number | null): boolean {
  const word = squash(cellText(verdict))
  return UNSURE.test(word) || (cq === null ? SAYS_AMPLIFIED : SAYS_NONE).test(word)
}
