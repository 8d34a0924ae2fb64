import { cellText, type Cell, type DateCell } from './workbook.ts'

/** Turns a stored number into the cell that its format shows. */
export type NumberReader = (value: number) => Cell

/** What a cell's style does to its value. */
export interface CellStyle {
  read: NumberReader | null
  /** How many decimals a number always shows; 0 where that varies. */
  decimals: number
  struck: boolean
}

const DAY_MS = 86_400_000
const LAST_SERIAL = 2_958_465
const LITERALS = /"[^"]*"|\\.|[_*].|\[(?![hms]+\])[^\]]*\]/gi
const DIGIT_MASK = /^(?:0|"[^"]*"|\\.|[-/ ])+$/

const two = (value: number): string => String(value).padStart(2, '0')

function clock(seconds: number): string {
  return `${two(Math.floor(seconds / 3600))}:${two(Math.floor(seconds / 60) % 60)}:${two(seconds % 60)}`
}

/** Pure arithmetic in UTC, so the day is the same in every time zone. */
export function serialDate(serial: number, date1904: boolean): DateCell | null {
  if (!(serial >= (date1904 ? 0 : 1) && serial <= LAST_SERIAL - 1462)) return null
  const total = Math.round(serial * 86_400)
  const days = Math.floor(total / 86_400)
  const time = total % 86_400 === 0 ? null : clock(total % 86_400)
  // Excel's 1900 system counts a 29 February 1900 that never was.
  if (!date1904 && days === 60) return { kind: 'date', iso: '1900-02-29', time }
  const unixDays = date1904 ? days - 24_107 : days - (days < 60 ? 25_568 : 25_569)
  const day = new Date(unixDays * DAY_MS)
  return {
    kind: 'date',
    iso: [day.getUTCFullYear(), two(day.getUTCMonth() + 1), two(day.getUTCDate())].join('-'),
    time,
  }
}

function dateReader(date1904: boolean, tokens: string): NumberReader {
  const known = new Map<number, Cell>()
  return (value) => {
    let cell = known.get(value)
    if (cell === undefined) {
      const date = serialDate(value, date1904)
      // Typing "04/2009" makes Excel store 1 April and show "abr/09": that day was never the author's.
      if (date && !tokens.includes('d'))
        date.iso = date.iso.replace(tokens.includes('m') ? /-01$/ : /-01-01$/, '')
      cell = date ?? value
      if (known.size < 50_000) known.set(value, cell)
    }
    return cell
  }
}

function maskReader(mask: string): NumberReader {
  const pieces = mask.match(/"[^"]*"|\\.|./g) ?? []
  const places = pieces.filter((piece) => piece === '0').length
  return (value) => {
    if (!Number.isSafeInteger(value) || value < 0) return value
    const digits = String(value).padStart(places, '0')
    let used = 0
    let end = digits.length - places
    const text = pieces
      .map((piece) => (piece === '0' ? digits.slice(used, (used = ++end)) : piece.replace(/^\\|"/g, '')))
      .join('')
      .trim()
    return text === String(value) ? value : { kind: 'formatted', value, text }
  }
}

/** The words that a format shows before and after the number, as in `0.0" kg"` or `0.00"°S"`; null if there are none. */
function wordsAround(section: string): [before: string, after: string] | null {
  const pieces = section.match(/"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|geral|./gi) ?? []
  const isDigit = (piece: string): boolean => /^(?:[0#?hms]|\[[hms]+\]|general|geral)$/i.test(piece)
  const shown = (from: number, to?: number): string =>
    pieces
      .slice(from, to)
      .map((piece) => (/^["\\ ]/.test(piece) ? piece.replace(/^\\|"/g, '') : ''))
      .join('')
  const first = pieces.findIndex(isDigit)
  if (first < 0) return null
  const words: [string, string] = [shown(0, first), shown(pieces.findLastIndex(isDigit) + 1)]
  return /\p{L}/u.test(words.join('')) ? words : null
}

/** How numbers under a format code are read, or null where they are just numbers. */
function numberReader(code: string, date1904: boolean): NumberReader | null {
  const section = /^(?:"[^"]*"|\\.|[^;])*/.exec(code)?.[0] ?? ''
  const tokens = section
    .replace(LITERALS, '')
    .toLowerCase()
    .replace(/general|geral|am\/pm|a\/p|e[+-]/g, '')
  const hasTime = /[hs]/.test(tokens)
  const words = wordsAround(section)
  const worded = (text: string): string => (words ? words.join(text).trim() : text)
  if (!/[#?]|(?<![.0])0/.test(tokens)) {
    if (/[dy]|aa/.test(tokens) || (tokens.includes('m') && !hasTime)) {
      return dateReader(date1904, tokens)
    }
    if (hasTime) {
      return (value) =>
        value < 0 ? value : { kind: 'formatted', value, text: worded(clock(Math.round(value * 86_400))) }
    }
  }
  if (tokens.includes('%')) {
    return (value) => ({ kind: 'formatted', value, text: `${Number((value * 100).toPrecision(15))}%` })
  }
  if (/0e\+0/i.test(section)) {
    // Excel gives this format to a code such as 891e3, which it takes for a number.
    return (value) =>
      Number.isInteger(value) && value >= 1000
        ? { kind: 'formatted', value, text: value.toExponential().toUpperCase() }
        : value
  }
  const masked =
    section !== '0' && tokens.includes('0') && DIGIT_MASK.test(section) ? maskReader(section) : null
  if (!words) return masked
  return (value) => {
    // Negative numbers have words of their own, as in `0.0"°N";0.0"°S"`, and their sign says as much.
    if (value < 0 && section !== code) return value
    const cell = masked?.(value)
    return typeof cell === 'object' ? cell : { kind: 'formatted', value, text: worded(cellText(value)) }
  }
}

/** Makes each style of a workbook once. It gives null for one that changes nothing, as most do. */
export function cellStyles(date1904: boolean): (code: string, struck: boolean) => CellStyle | null {
  const known = new Map<string, CellStyle | null>()
  return (code, struck) => {
    const key = struck ? `-${code}` : `+${code}`
    let style = known.get(key)
    if (style === undefined) {
      const read = numberReader(code, date1904)
      const decimals = /^[#,]*0+\.(0{1,15})(?:_.)?(?:;|$)/.exec(code)?.[1]?.length ?? 0
      known.set(key, (style = read || decimals || struck ? { read, decimals, struck } : null))
    }
    return style
  }
}

/** The formats that a workbook names by number alone, reduced to what matters here. */
export function builtInFormat(id: number): string {
  if (id === 2 || id === 4) return '0.00'
  if (id === 9 || id === 10) return '0%'
  if (id === 11 || id === 48) return '0.00E+00'
  if (id === 17) return 'mmm-yy'
  if ((id >= 18 && id <= 21) || id === 32 || id === 33 || (id >= 45 && id <= 47)) return 'h:mm:ss'
  const isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)
  return isDate ? 'dd/mm/yyyy' : 'General'
}
