import type { Field } from '../../domain/catalogue/field.ts'
import { DASH_MEANINGS } from '../../domain/imports/review.ts'
import { isDash, quoted } from '../../domain/parse/clean.ts'
import { decimalClue } from '../../domain/parse/number.ts'
import type { Row } from '../read/workbook.ts'
import type { Habits } from './cell-value.ts'
import { remembering, type ColumnSource } from './column-source.ts'
import { dateHabits } from './date-habits.ts'
import { ask, note, type Choices, type Survey } from './decisions.ts'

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

/** Among ids such as 15.299 and 15.300, the decimals that a format shows are part of the id. 7 alone is never `7.0`. */
function idHabits({ column }: ColumnSource, { rows }: Survey): Habits {
  const hasDecimals = ({ cells, decimals }: Row): boolean =>
    decimals !== undefined && decimals.charCodeAt(column) > 0 && !Number.isInteger(cells[column])
  return { showsDecimals: rows.some(hasDecimals) }
}

/** How to read a fix. Its author may follow the column or the app, so what those would read differently is refused. */
export function habitsForFixes(habits: Habits): Habits {
  return { ...habits, isFix: true, decimal: habits.decimal === ',' ? ',' : undefined }
}

/** Decides once, from all of a column's cells, what no single cell can tell. */
export function columnHabits(field: Field, source: ColumnSource, choices: Choices, survey: Survey): Habits {
  if (field.type === 'date') return dateHabits(source, choices, survey)
  if (field.type === 'number' || field.type === 'integer') return numberHabits(source, choices, survey)
  if (field.type === 'id') return idHabits(source, survey)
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
