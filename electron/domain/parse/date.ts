import { fold } from '../text.ts'
import { cleanText, quoted } from './clean.ts'
import { parsed, refused, type Parsed } from './result.ts'
import { BRASILIA, localDay, utcStamp } from './utc-stamp.ts'

export type DateOrder = 'dmy' | 'mdy'

export interface DateOptions {
  /** Which comes first in `05/03/2018`. The day, unless said otherwise. */
  order?: DateOrder
  /** The last date allowed, as `aaaa-mm-dd`. */
  today?: string
}

const FIRST_YEAR = 1700
const YEARS_AHEAD = 10
const ISO_DAY = /^\d{4}-\d\d-\d\d$/
const TIME =
  /(?:t|,? (?:as |- )?)\d{1,2}(?::\d\d(?::\d\d(?:[.,]\d+)?)?h?|h(?:\d\d(?:min)?)?) ?(?:[ap]m)?(?:z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$/
/** Excel's long date starts with it. */
const WEEKDAY = /^(?:(?:segunda|terca|quarta|quinta|sexta)(?:[- ]feira)?|sabado|domingo|[a-z]{3,6}day),? /
/** No day-first date looks like this: its last four digits would be a year before `FIRST_YEAR`. */
const COMPACT = /^((?:1[7-9]|2\d)\d\d)(0\d|1[0-2])(\d\d)$/
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d{1,2})(?:\2(\d{1,2}))?)?$/
const YEAR_LAST = /^(\d{1,2}) ?([-/.]) ?(\d{1,2}) ?\2 ?(\d{4}|\d{2})$/
const DAY_AND_MONTH = /(?<![\d/.-])(\d{1,2}) ?[-/.] ?(\d{1,2})(?= ?[-/.])/g
const RANGE = /^\d{4}(?:-\d\d){0,2} ?(?:[-/]|a) ?\d{4}(?:-\d\d){0,2}$/
const MONTH_YEAR = /^(\d{1,2})[-/](\d{4})$/
const DAY_NAME_YEAR = /^(\d{1,2})[o°]?(?: de |[-/. ]*)([a-z]+)\.?(?: de |[-/., ]*)(\d{4}|\d{2})$/
const NAME_DAY_YEAR = /^([a-z]+)\.? (\d{1,2}),? (\d{4})$/
const NAME_YEAR = /^([a-z]+)\.?(?: de |[-/. ]+)(\d{4})$/

/** Portuguese, English and the Roman numerals of museum labels. */
const MONTH_NAMES = [
  'janeiro jan january i',
  'fevereiro fev february feb ii',
  'marco mar march iii',
  'abril abr april apr iv',
  'maio mai may v',
  'junho jun june vi',
  'julho jul july vii',
  'agosto ago august aug viii',
  'setembro set september sep sept ix',
  'outubro out october oct x',
  'novembro nov november xi',
  'dezembro dez december dec xii',
]
const MONTHS = new Map(
  MONTH_NAMES.flatMap((names, index) => names.split(' ').map((name) => [name, String(index + 1)] as const)),
)

interface Parts {
  year: string
  month?: string
  day?: string
}

const two = (value: number): string => (value < 10 ? `0${value}` : String(value))

/** The local calendar date, as `aaaa-mm-dd`. */
export function today(): string {
  const now = new Date()
  return `${now.getFullYear()}-${two(now.getMonth() + 1)}-${two(now.getDate())}`
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10)
}

/** `dd/mm/aaaa`, `mm/aaaa` or `aaaa`, by the precision of the date. */
export function formatDate(iso: string): string {
  return iso.slice(0, 10).split('-').reverse().join('/')
}

function withoutTime(text: string): string {
  const stamp = utcStamp(text)
  // Midnight in UTC is how programs write a day that has no time.
  if (stamp) return stamp.atMidnight ? stamp.day : localDay(stamp, BRASILIA)
  return fold(cleanText(text))
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(WEEKDAY, '')
    .replace(TIME, '')
}

function named(year = '', name = '', day?: string): Parts | null {
  const month = MONTHS.get(name)
  return month ? { year, month, day } : null
}

function split(text: string, order: DateOrder): Parts | null {
  let match = YEAR_LAST.exec(text)
  if (match) {
    const [, first, , second, year = ''] = match
    return order === 'dmy' ? { year, month: second, day: first } : { year, month: first, day: second }
  }
  if ((match = YEAR_FIRST.exec(text))) return { year: match[1] ?? '', month: match[3], day: match[4] }
  if ((match = COMPACT.exec(text))) return { year: match[1] ?? '', month: match[2], day: match[3] }
  if ((match = MONTH_YEAR.exec(text))) return { year: match[2] ?? '', month: match[1] }
  if ((match = DAY_NAME_YEAR.exec(text))) return named(match[3], match[2], match[1])
  if ((match = NAME_DAY_YEAR.exec(text))) return named(match[3], match[1], match[2])
  if ((match = NAME_YEAR.exec(text))) return named(match[2], match[1])
  return null
}

function daysIn(year: number, month: number): number {
  if (month === 2) return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31
}

/** A two-digit year is in this century, unless that year is yet to come. A date that may be ahead gets some years more. */
function fullYear(digits: string, limit: string): number {
  if (digits.length === 4) return Number(digits)
  const year = 2000 + Number(digits)
  return year > Math.min(Number(limit.slice(0, 4)), new Date().getFullYear() + YEARS_AHEAD)
    ? year - 100
    : year
}

export function refusedRange(text: string): Parsed<never> {
  return refused(
    'date_range',
    `${quoted(text)} é um intervalo, e o campo guarda uma só data. Escreva a data, o mês ou o ano.`,
  )
}

/** `2019/2020` is `years`. `2008/09` is `either`: September 2008, or 2008 to 2009. */
export function rangeClue(text: string): 'years' | 'either' | null {
  const [, first = '', last] = /^(\d{4}) ?[-/] ?(\d{4}|\d\d)$/.exec(text) ?? []
  if (!last || Number(last) <= Number(first.slice(-last.length))) return null
  return Number(last) > 12 ? 'years' : 'either'
}

/** A calendar date as `aaaa-mm-dd`, or `aaaa-mm` or `aaaa` where that is all that the text says. */
export function parseDate(text: string, options: DateOptions = {}): Parsed<string> {
  const parts: Parts | null = ISO_DAY.test(text)
    ? { year: text.slice(0, 4), month: text.slice(5, 7), day: text.slice(8) }
    : split(withoutTime(text), options.order ?? 'dmy')
  if (!parts && RANGE.test(text)) return refusedRange(text)
  if (!parts) {
    return refused('date_format', `${quoted(text)} não é uma data. Escreva uma só data, como dd/mm/aaaa.`)
  }

  const limit = options.today ?? today()
  const year = fullYear(parts.year, limit)
  const month = Number(parts.month ?? 1)
  const day = Number(parts.day ?? 1)
  if (month < 1 || month > 12 || day < 1 || day > daysIn(year, month)) {
    return refused('date_impossible', `A data ${quoted(text)} não existe. Confira o dia e o mês.`)
  }
  if (year < FIRST_YEAR) {
    return refused('date_too_old', `A data ${quoted(text)} é anterior a ${FIRST_YEAR}. Confira o ano.`)
  }

  const iso = `${year}${parts.month ? `-${two(month)}` : ''}${parts.day ? `-${two(day)}` : ''}`
  if (iso > limit) return refused('date_future', `A data ${formatDate(iso)} está no futuro. Confira o ano.`)
  return parsed(iso)
}

/** `3/5/202` as `5/mar/202`: once such a faulty date is mended, it reads the same in either order. */
export function withMonthsNamed(text: string, order: DateOrder): string {
  return text.replace(DAY_AND_MONTH, (whole, first: string, second: string) => {
    const [day, month] = order === 'dmy' ? [first, second] : [second, first]
    const name = MONTH_NAMES[Number(month) - 1]?.slice(0, 3)
    return name ? `${day}/${name}` : whole
  })
}

export interface DateClues {
  /** The only order in which the text can be read, if there is just one. */
  order: DateOrder | null
  /** Whether the other order would give another valid day. */
  ambiguous: boolean
  twoDigitYear: boolean
}

/** What one cell tells about how its column writes dates. */
export function dateClues(text: string): DateClues {
  const plain = YEAR_LAST.test(text) ? text : withoutTime(text)
  const match = YEAR_LAST.exec(plain)
  if (!match) return { order: null, ambiguous: false, twoDigitYear: split(plain, 'dmy')?.year.length === 2 }
  const first = Number(match[1])
  const second = Number(match[3])
  let order: DateOrder | null = null
  if (first > 12 && first <= 31 && second <= 12) order = 'dmy'
  if (second > 12 && second <= 31 && first <= 12) order = 'mdy'
  return {
    order,
    ambiguous: first <= 12 && second <= 12 && first !== second,
    twoDigitYear: match[4]?.length === 2,
  }
}
