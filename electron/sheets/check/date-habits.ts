import { columnLetter } from '../../domain/imports/cell-place.ts'
import { quoted } from '../../domain/parse/clean.ts'
import { dateClues, parseDate, rangeClue } from '../../domain/parse/date.ts'
import { utcStamp } from '../../domain/parse/utc-stamp.ts'
import { cellText } from '../read/workbook.ts'
import type { Habits } from './cell-value.ts'
import { remembering, type ColumnSource } from './column-source.ts'
import { ask, note, type Choices, type Survey } from './decisions.ts'

const ORDER_NAMES = { dmy: 'dia/mês/ano', mdy: 'mês/dia/ano' }

/** The file's own evidence decides. The mapping decides where there is none, or some for each order. */
function orderHabits(source: ColumnSource, choices: Choices, survey: Survey): Habits {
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
  const proven = proof.dmy && proof.mdy ? undefined : proof.mdy ? 'mdy' : proof.dmy ? 'dmy' : undefined
  const { dateOrder: chosen, confirmOrder } = choices
  if (proven) {
    const overruled =
      chosen && chosen !== proven ? `, e não como ${ORDER_NAMES[chosen]}, que o mapeamento pede` : ''
    if (overruled || proven === 'mdy') {
      const message = `${name} foi lida como ${ORDER_NAMES[proven]}, por causa de ${proof[proven]}${overruled}.`
      note(survey, column, overruled ? 'against_order' : 'month_first', message)
    }
    // Among fewer rows the proof may be gone, and the mapping would then decide.
    return { order: proven, orderNeedsColumn: proven === 'mdy' || Boolean(overruled || monthFirstHint) }
  }

  let doubt = proof.mdy && `a coluna mistura dia/mês (${proof.dmy}) e mês/dia (${proof.mdy})`
  if (seen.ambiguousText && monthFirstHint) doubt ??= `${monthFirstHint} parece ter o mês antes do dia`
  if (seen.ambiguousText && chosen === 'mdy')
    doubt ??= 'o mapeamento salvo lê o mês antes do dia, e nenhuma data deste arquivo confirma essa ordem'
  if (doubt && (!chosen || confirmOrder)) {
    ask(survey, column, 'dateOrder', `Em ${quoted(choices.header)}, ${doubt}. Qual ordem vale?`, ORDER_NAMES)
    return { mixedOrders: doubt }
  }
  const order = chosen ?? 'dmy'
  const against = proof[order === 'dmy' ? 'mdy' : 'dmy']
  if (against)
    note(
      survey,
      column,
      'against_order',
      `${name} foi lida como ${ORDER_NAMES[order]}, mas ${against} está na outra ordem.`,
    )
  else if (order === 'mdy' && seen.ambiguousText)
    note(survey, column, 'month_first', `${name} foi lida como mês/dia/ano, como pede o mapeamento.`)
  return { order, orderNeedsColumn: order === 'mdy' || Boolean(against ?? monthFirstHint) }
}

/** Times in UTC and ranges of years, which start with the year whatever the column's order. */
function yearFirstHabits(source: ColumnSource, choices: Choices, survey: Survey): Habits {
  const seen = { years: '', either: '', midnight: '', time: '' }
  const clueOf = remembering((cell) => {
    const stamp = utcStamp(String(cell))
    return stamp ? (stamp.atMidnight ? 'midnight' : 'time') : rangeClue(String(cell))
  })
  for (const row of survey.rows) {
    const cell = source.cell(row)
    const clue = typeof cell === 'string' && clueOf(cell)
    if (clue) seen[clue] ||= cell
  }
  const { column } = source
  const name = `coluna ${quoted(choices.header)}`
  if (seen.time) {
    const message = `A ${name} tem horários em UTC, como ${quoted(seen.time)}: vale o dia no local da linha ou, sem a UF, em Brasília.`
    note(survey, column, 'utc', message)
  } else if (seen.midnight) {
    const message = `Na ${name} todos os horários são meia-noite em UTC, como ${quoted(seen.midnight)}: vale o dia escrito.`
    note(survey, column, 'utc', message)
  }
  // The file's own ranges stay in sight: fixing them in the review does not make a month of "2008/09".
  const years =
    seen.either &&
    (seen.years ||
      survey.rows.map(({ cells }) => cellText(cells[column])).find((text) => rangeClue(text) === 'years'))
  if (years && !choices.shortRange) {
    const text = `Na ${name}, que também tem ${quoted(years)}, ${quoted(seen.either)} é um mês ou um intervalo de anos?`
    ask(survey, column, 'shortRange', text, { month: 'Um mês', range: 'Um intervalo de anos' })
  }
  return { hasUtcTimes: seen.time !== '', shortRange: choices.shortRange ?? (years ? 'unknown' : undefined) }
}

export function dateHabits(source: ColumnSource, choices: Choices, survey: Survey): Habits {
  return { ...orderHabits(source, choices, survey), ...yearFirstHabits(source, choices, survey) }
}
