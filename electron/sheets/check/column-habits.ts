import type { Field } from '../../domain/catalogue/field.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import type { FieldUse } from '../../domain/imports/mapping.ts'
import { DASH_MEANINGS, type Note, type Question } from '../../domain/imports/review.ts'
import { isDash, quoted } from '../../domain/parse/clean.ts'
import { dateClues, parseDate } from '../../domain/parse/date.ts'
import { decimalClue } from '../../domain/parse/number.ts'
import type { Row } from '../read/workbook.ts'
import type { Habits } from './cell-value.ts'
import { remembering, type ColumnSource } from './column-source.ts'

export type Choices = Pick<FieldUse, 'header' | 'dateOrder' | 'decimal' | 'dash' | 'unit'>

/** Where the decisions about a sheet's columns are recorded. */
export interface Survey {
  sheet: string
  rows: readonly Row[]
  /** The decimal mark of our own CSV export, for a column that proves none. */
  decimal?: ','
  notes: Note[]
  questions: Question[]
}

const ORDER_NAMES = { dmy: 'dia/mês/ano', mdy: 'mês/dia/ano' }

function note(survey: Survey, column: number, code: string, message: string): void {
  if (
    survey.notes.some(
      (other) => other.sheet === survey.sheet && other.column === column && other.code === code,
    )
  )
    return
  survey.notes.push({ sheet: survey.sheet, column, code, message })
}

function ask(
  survey: Survey,
  column: number,
  kind: 'dateOrder' | 'decimal' | 'dash',
  text: string,
  options: Record<string, string>,
): void {
  if (
    survey.questions.some(
      (other) => other.sheet === survey.sheet && other.kind === kind && other.column === column,
    )
  )
    return
  const choices = Object.entries(options).map(([value, label]) => ({ value, label }))
  survey.questions.push({ sheet: survey.sheet, kind, column, text, options: choices })
}

function dateHabits(source: ColumnSource, choices: Choices, survey: Survey): Habits {
  const { column } = source
  const name = `A coluna ${quoted(choices.header)}`
  const cluesOf = remembering((cell) => (typeof cell === 'string' ? dateClues(cell) : null))
  const proof: { dmy?: string; mdy?: string } = {}
  /** A cell such as `02/30/2018`, which is wrong in either order and so proves neither. */
  let monthFirstHint = ''
  const seen = { twoDigitYear: '', ambiguousText: false, earlyDateCell: false, lateDateCell: false }
  for (const row of survey.rows) {
    const cell = source.cell(row)
    if (typeof cell === 'object' && cell.kind === 'date')
      seen[cell.iso.slice(8) > '12' ? 'lateDateCell' : 'earlyDateCell'] = true
    const clues = typeof cell === 'string' && cluesOf(cell)
    if (!clues) continue
    if (clues.twoDigitYear) seen.twoDigitYear ||= cell
    if (source.isFixed(row)) continue
    if (clues.order && !proof[clues.order]) {
      const example = `${quoted(cell)} em ${columnLetter(column)}${row.number}`
      if (parseDate(cell, { order: clues.order }).ok) proof[clues.order] = example
      else if (clues.order === 'mdy') monthFirstHint ||= example
    }
    seen.ambiguousText ||= clues.ambiguous
  }

  if (seen.twoDigitYear) {
    const rule = 'foram lidos como deste século, ou do passado se ainda não chegaram'
    note(
      survey,
      column,
      'two_digit_year',
      `${name} tem anos de dois dígitos, como ${quoted(seen.twoDigitYear)}: ${rule}.`,
    )
  }
  // An Excel set to the other order converts the dates that it can, swapping them, and leaves the rest as text.
  const maybeConverted = proof.mdy ?? (proof.dmy && !seen.ambiguousText)
  if (maybeConverted && seen.earlyDateCell && !seen.lateDateCell) {
    note(
      survey,
      column,
      'maybe_swapped',
      `${name} mistura datas do Excel, todas até o dia 12, com datas em texto. Confira se o Excel trocou dia e mês.`,
    )
  }
  if (choices.dateOrder) {
    const against = proof[choices.dateOrder === 'dmy' ? 'mdy' : 'dmy']
    if (against)
      note(
        survey,
        column,
        'against_order',
        `${name} foi lida como ${ORDER_NAMES[choices.dateOrder]}, mas ${against} está na outra ordem.`,
      )
    else if (choices.dateOrder === 'mdy' && seen.ambiguousText)
      note(survey, column, 'month_first', `${name} foi lida como mês/dia/ano, como pede o mapeamento.`)
    return {
      order: choices.dateOrder,
      orderNeedsColumn: choices.dateOrder === 'mdy' || Boolean(against ?? monthFirstHint),
    }
  }
  const mixedOrders = proof.mdy
    ? proof.dmy && `a coluna mistura dia/mês (${proof.dmy}) e mês/dia (${proof.mdy})`
    : !proof.dmy && seen.ambiguousText && monthFirstHint && `${monthFirstHint} parece ter o mês antes do dia`
  if (mixedOrders) {
    ask(
      survey,
      column,
      'dateOrder',
      `Em ${quoted(choices.header)}, ${mixedOrders}. Qual ordem vale?`,
      ORDER_NAMES,
    )
    return { mixedOrders }
  }
  if (proof.mdy)
    note(survey, column, 'month_first', `${name} foi lida como mês/dia/ano, por causa de ${proof.mdy}.`)
  return { order: proof.mdy ? 'mdy' : 'dmy', orderNeedsColumn: Boolean(proof.mdy ?? monthFirstHint) }
}

function numberHabits(source: ColumnSource, choices: Choices, survey: Survey): Habits {
  const clueOf = remembering((cell) => (typeof cell === 'string' ? decimalClue(cell) : null))
  const marks = new Set<',' | '.'>()
  let doubtful = ''
  for (const row of survey.rows.filter((each) => typeof source.cell(each) === 'string')) {
    const cell = String(source.cell(row))
    const clue = clueOf(cell)
    if (clue === 'ambiguous') doubtful ||= cell
    else if (clue && !source.isFixed(row)) marks.add(clue)
  }
  // A point that nothing confirms is not ours: someone edited the file.
  const assumed = doubtful.includes('.') ? undefined : survey.decimal
  // An answer saved for an earlier file gives way to what this file's own column proves.
  const mark =
    marks.size === 1 ? [...marks][0] : (choices.decimal ?? (marks.size === 0 ? assumed : undefined))
  if (doubtful && !mark) {
    const text = `Na coluna ${quoted(choices.header)}, ${quoted(doubtful)} pode ter decimais ou milhares. O que separa os decimais?`
    ask(survey, source.column, 'decimal', text, {
      ',': 'A vírgula: 1.234 é mil duzentos e trinta e quatro',
      '.': 'O ponto: 1.234 é pouco mais de um',
    })
  } else if (doubtful && mark && !doubtful.includes(mark)) {
    const reason = marks.size === 1 ? 'os outros valores usam' : 'o mapeamento indica'
    const message = `Na coluna ${quoted(choices.header)}, ${quoted(doubtful)} foi lido como milhares, pois ${reason} "${mark}" nos decimais.`
    note(survey, source.column, 'thousands', message)
  }
  return { decimal: mark, mixedMarks: marks.size > 1, unit: choices.unit }
}

/** How to read a fix. Its author may follow the column or the app, so what those would read differently is refused. */
export function habitsForFixes(habits: Habits): Habits {
  return { ...habits, isFix: true, decimal: habits.decimal === ',' ? ',' : undefined }
}

/** Decides once, from all of a column's cells, what no single cell can tell. */
export function columnHabits(field: Field, source: ColumnSource, choices: Choices, survey: Survey): Habits {
  if (field.type === 'date') return dateHabits(source, choices, survey)
  if (field.type === 'number' || field.type === 'integer') return numberHabits(source, choices, survey)
  if (field.vocabulary !== 'result') return {}
  const hasDash = (row: Row): boolean => {
    const cell = source.cell(row)
    return typeof cell === 'string' && isDash(cell)
  }
  if (!survey.rows.some(hasDash)) return { dash: choices.dash }
  if (choices.dash) {
    const meaning = DASH_MEANINGS[choices.dash].toLowerCase()
    note(survey, source.column, 'dash', `Na coluna ${quoted(choices.header)}, "-" foi lido como ${meaning}.`)
  } else {
    ask(
      survey,
      source.column,
      'dash',
      `O que significa "-" na coluna ${quoted(choices.header)}?`,
      DASH_MEANINGS,
    )
  }
  return { dash: choices.dash }
}
