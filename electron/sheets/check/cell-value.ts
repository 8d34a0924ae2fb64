import { maxLength, type Field, type FieldValue } from '../../domain/catalogue/field.ts'
import { parseField, type ParseContext } from '../../domain/catalogue/parse-field.ts'
import { nearest } from '../../domain/nearest.ts'
import { isBlankMarker, isDash, quoted } from '../../domain/parse/clean.ts'
import { dateClues, formatDate, rangeClue, refusedRange, withMonthsNamed } from '../../domain/parse/date.ts'
import { convertUnit, parseMeasure, parseNumber, splitMeasure } from '../../domain/parse/number.ts'
import type { Parsed } from '../../domain/parse/result.ts'
import type { NameMatch } from '../../domain/taxonomy/schemas.ts'
import type { Grid } from '../../domain/tubes/grid.ts'
import { shownText } from '../mapping/table.ts'
import { serialDate } from '../read/number-format.ts'
import { cellText, NO_RESULT, type Cell, type ErrorCell } from '../read/workbook.ts'

/** What is wrong with a cell. With a `value` it is only a warning, and the value is used. */
export class Issue {
  readonly code: string
  readonly message: string
  readonly suggestions: string[]
  readonly value: FieldValue

  constructor(code: string, message: string, suggestions: string[] = [], value: FieldValue = null) {
    this.code = code
    this.message = message
    this.suggestions = suggestions
    this.value = value
  }
}

export type Outcome = FieldValue | Issue

/** What holds for the whole import. */
export interface Knowledge extends Pick<ParseContext, 'vocabularies' | 'today'> {
  date1904: boolean
  /** By box key, the boxes whose size someone stated. */
  grids: ReadonlyMap<string, Grid>
  /** Null when the caller has no list to judge names by. */
  matchTaxon: ((text: string) => NameMatch) | null
  matchPathogen: ((text: string) => NameMatch) | null
}

/** What holds for a whole column. */
export interface Habits {
  order?: 'dmy' | 'mdy'
  /** A few of the column's rows, read alone, might be taken in the other order. */
  orderNeedsColumn?: boolean
  /** Why the column's order is in doubt, for the message. */
  mixedOrders?: string
  /** Some of its times are in UTC and not at midnight, so all are instants. */
  hasUtcTimes?: boolean
  /** What `2008/09` is, where the column leaves a doubt. */
  shortRange?: 'month' | 'range' | 'unknown'
  /** Its numeric ids keep the decimals that their format shows. */
  showsDecimals?: boolean
  decimal?: ',' | '.'
  /** The column proves both decimal marks. */
  mixedMarks?: boolean
  /** The cell was typed in the review. */
  isFix?: boolean
  dash?: 'negativo' | 'blank'
  unit?: string
}

/** Serials from 1927 on; a smaller number in a date column is more likely a slip than a date. */
const FIRST_BARE_SERIAL = 10_000
/** What a date cell of these years most likely was, before Excel counted it as days. */
const MISTAKEN_FOR_DATE: Record<string, string> = { 1900: 'um dia ou um mês', 1905: 'um ano' }
/** How Excel shows a code that it took for a power of ten, a time of day or a percentage. */
const REINTERPRETED = /^\d[\d.]*(?:E\+\d+|:\d\d:\d\d|%)$/
const RETYPE_AS_TEXT = 'Formate a coluna como Texto e digite o código de novo.'
const RUINED_NUMBER = /^\d[.,]\d+E\+\d+$/

function outcome(result: Parsed<FieldValue>): Outcome {
  return result.ok ? result.value : new Issue(result.code, result.message)
}

function readDate(
  field: Field,
  cell: Exclude<Cell, undefined>,
  habits: Habits,
  knowledge: Knowledge,
): Outcome {
  const monthFirst = habits.order === 'mdy'
  function parse(text: string): Outcome {
    const order = (habits.isFix && monthFirst && dateClues(text).order) || habits.order
    const date = parseField(field, text, { ...knowledge, order })
    if (date.ok || order !== 'mdy' || !/^date_(?:format|impossible)$/.test(date.code)) return outcome(date)
    const message = date.message.replace('dd/mm/aaaa', '5/mar/2018')
    return new Issue(date.code, `${message} Esta coluna é lida como mês/dia/ano.`)
  }
  if (typeof cell === 'object' && cell.kind === 'date') {
    const date = outcome(parseField(field, cell.iso, knowledge))
    const typed = MISTAKEN_FOR_DATE[cell.iso.slice(0, 4)]
    if (!typed || date instanceof Issue) return date
    const message = `${formatDate(cell.iso)} é como o Excel mostra ${typed} digitado sozinho numa célula de data. Confira.`
    return new Issue('date_from_year', message, [], date)
  }

  const text = cellText(cell)
  if (typeof cell === 'number' && cell < 0) {
    const message = `${quoted(text)} parece uma data antiga demais para uma célula de data. Digite-a como texto, dd/mm/aaaa.`
    return new Issue('date_before_epoch', message)
  }
  if (habits.isFix && monthFirst && dateClues(text).ambiguous) {
    const readings = [withMonthsNamed(text, 'dmy'), withMonthsNamed(text, 'mdy')]
    const message = `Nesta coluna o mês vem antes do dia, e ${quoted(text)} pode ser ${readings.join(' ou ')}. Escreva o nome do mês.`
    return new Issue('date_fix_ambiguous', message, readings)
  }
  if (habits.shortRange && habits.shortRange !== 'month' && !habits.isFix && rangeClue(text) === 'either') {
    if (habits.shortRange === 'range') return outcome(refusedRange(text))
    return new Issue(
      'date_month_or_range',
      `${quoted(text)} pode ser um mês ou um intervalo de anos. Diga qual dos dois.`,
    )
  }
  if (habits.mixedOrders) {
    const clues = dateClues(text)
    if (clues.order || clues.ambiguous) {
      const advice = 'Escolha a ordem da coluna e corrija as datas que fogem dela.'
      return new Issue(
        'date_mixed_orders',
        `Não é possível ler ${quoted(text)}: ${habits.mixedOrders}. ${advice}`,
      )
    }
  }
  const serial = /^\d{5}(?:[.,]\d+)?$/.test(text) ? Number(text.replace(',', '.')) : 0
  const day = serial >= FIRST_BARE_SERIAL ? serialDate(serial, knowledge.date1904) : null
  const date = parse(day?.iso ?? text)
  if (!day) return date
  if (date instanceof Issue) return parse(text)
  const message = `${quoted(text)} foi lido como uma data do Excel que perdeu o formato: ${formatDate(day.iso)}.`
  return new Issue('date_from_serial', message, [], date)
}

function readAmount(field: Field, cell: string | number, habits: Habits, knowledge: Knowledge): Outcome {
  const unit = field.unit ?? habits.unit
  let amount: Parsed<number>
  if (typeof cell === 'string') {
    if (field.type === 'integer')
      return outcome(parseField(field, cell, { ...knowledge, decimal: habits.decimal }))
    const options = { decimal: habits.decimal, from: habits.unit }
    amount = unit ? parseMeasure(cell, unit, options) : parseNumber(cell, options)
  } else amount = unit && habits.unit ? convertUnit(cell, habits.unit, unit) : { ok: true, value: cell }
  return outcome(amount.ok ? parseField(field, amount.value, knowledge) : amount)
}

function readTaxon(field: Field, text: string, knowledge: Knowledge): Outcome {
  const checked = outcome(parseField(field, text.replace(/ {2,}/g, ' '), knowledge))
  if (typeof checked !== 'string') return checked
  if (!/\p{L}{2}/u.test(checked))
    return new Issue('not_a_name', `${quoted(text)} não é um nome de espécie. Confira a coluna.`)
  const match = knowledge.matchTaxon?.(checked)
  if (!match?.warning) return match?.name ?? checked
  return new Issue('unlisted_taxon', match.warning, match.suggestions, match.name)
}

/** A new pathogen is no cause for a warning, unless its name is close to a listed one. */
export function readPathogen(name: Outcome, knowledge: Knowledge): Outcome {
  const match = typeof name === 'string' ? knowledge.matchPathogen?.(name) : null
  if (!match) return name
  if (!match.warning || match.suggestions.length === 0) return match.name
  return new Issue('unlisted_pathogen', match.warning, match.suggestions, match.name)
}

function readTerm(field: Field, cell: string | number | boolean, knowledge: Knowledge): Outcome {
  const result = parseField(
    field,
    typeof cell === 'boolean' && field.vocabulary !== 'result' ? cellText(cell) : cell,
    knowledge,
  )
  if (result.ok) return result.value
  const labels = field.vocabulary ? knowledge.vocabularies[field.vocabulary].map(({ label }) => label) : []
  return new Issue(result.code, result.message, nearest(String(cell), labels))
}

function readId(field: Field, cell: string | number | boolean, knowledge: Knowledge): Outcome {
  const text = cellText(cell)
  if (typeof cell === 'number' && Math.abs(cell) >= 1e15) {
    return new Issue(
      'id_rounded',
      `O Excel guarda só 15 algarismos de um número, e ${text} pode ter perdido os últimos. ${RETYPE_AS_TEXT}`,
    )
  }
  const id = outcome(parseField(field, text, knowledge))
  if (id instanceof Issue) return id
  if (typeof cell === 'number' && !Number.isInteger(cell)) {
    const message = `O Excel guardou ${quoted(text)} como número, e um código pode ter perdido os zeros do fim. Confira.`
    return new Issue('id_decimal', message, [], id)
  }
  if (!RUINED_NUMBER.test(text)) return id
  return new Issue(
    'id_scientific',
    `${quoted(text)} parece um código longo que o Excel abreviou. Confira.`,
    [],
    id,
  )
}

export function errorIssue({ code }: ErrorCell): Issue {
  if (!code.startsWith('#'))
    return new Issue(
      'ditto_alone',
      `${quoted(code)} repete a célula de cima, mas não há valor ali. Digite o valor.`,
    )
  return code === NO_RESULT.code
    ? new Issue(
        'formula_no_result',
        'A fórmula não tem resultado guardado. Abra o arquivo no Excel e salve-o de novo.',
      )
    : new Issue('formula_error', `A célula tem o erro ${code}. Corrija a fórmula ou digite o valor.`)
}

function readSpecial(
  field: Field,
  cell: Extract<Cell, object>,
  habits: Habits,
  knowledge: Knowledge,
): Outcome {
  if (cell.kind === 'error') return errorIssue(cell)
  if (field.type === 'date') return readDate(field, cell, habits, knowledge)
  const shown = shownText(cell)
  if (cell.kind === 'date' && field.type !== 'text' && field.type !== 'longtext' && field.type !== 'list') {
    const advice = field.type === 'id' ? RETYPE_AS_TEXT : 'Digite o valor de novo.'
    return new Issue('became_date', `O Excel transformou este valor na data ${shown}. ${advice}`)
  }
  if (field.type === 'id' && REINTERPRETED.test(shown))
    return new Issue('id_became_number', `O Excel transformou este código em ${shown}. ${RETYPE_AS_TEXT}`)
  if (cell.kind === 'formatted' && (field.type === 'latitude' || field.type === 'longitude')) {
    // Of a format's words, only a hemisphere changes the number.
    const angle = readCell(field, shown, habits, knowledge)
    const isOtherWord = angle instanceof Issue && angle.code === 'coordinate_format' && !/[:%]/.test(shown)
    return isOtherWord ? readCell(field, cell.value, habits, knowledge) : angle
  }
  if (cell.kind === 'date' || (field.type !== 'number' && field.type !== 'integer') || /[:%]/.test(shown))
    return readCell(field, shown, habits, knowledge)
  return (field.unit ?? habits.unit) && typedUnit(cell)
    ? readAmount(field, shown, { ...habits, decimal: '.' }, knowledge)
    : readAmount(field, cell.value, habits, knowledge)
}

/** The value that a cell gives a field. `uf` is the row's own, for a municipality. */
export function readCell(
  field: Field,
  cell: Cell,
  habits: Habits,
  knowledge: Knowledge,
  uf?: string,
): Outcome {
  if (cell === undefined) return null
  if (typeof cell === 'object') return readSpecial(field, cell, habits, knowledge)
  const { type } = field
  if (typeof cell === 'string') {
    if (field.vocabulary === 'result' && isDash(cell) && habits.dash !== 'blank') {
      if (habits.dash) return habits.dash
      return new Issue(
        'dash_result',
        'Um "-" pode ser um resultado negativo ou um teste não feito. Diga qual dos dois.',
      )
    }
    if (type !== 'longtext' && isBlankMarker(cell)) return null
    const isPlain = type === 'text' || type === 'longtext' || (type === 'id' && !cell.includes('E+'))
    if (isPlain && cell.length <= maxLength(field) && !cell.includes('\n')) return cell
  }

  switch (type) {
    case 'date':
      return readDate(field, cell, habits, knowledge)
    case 'number':
    case 'integer':
      return readAmount(field, typeof cell === 'boolean' ? cellText(cell) : cell, habits, knowledge)
    case 'latitude':
    case 'longitude':
      // As text, a number out of range gets the message that says what it looks like.
      return outcome(
        parseField(
          field,
          typeof cell === 'number' && Math.abs(cell) <= (type === 'latitude' ? 90 : 180)
            ? cell
            : cellText(cell),
          knowledge,
        ),
      )
    case 'taxon':
      return readTaxon(field, cellText(cell), knowledge)
    case 'enum':
      return readTerm(field, cell, knowledge)
    case 'id':
      return readId(field, cell, knowledge)
    default:
      return outcome(parseField(field, cellText(cell), uf ? { ...knowledge, uf } : knowledge))
  }
}

/** The unit beside the number in a cell, if any: typed there, or shown by the cell's format. */
export function typedUnit(cell: Cell): string | undefined {
  if (typeof cell === 'object' && cell.kind === 'formatted') return splitMeasure(cell.text).unit
  return typeof cell === 'string' ? splitMeasure(cell).unit : undefined
}
