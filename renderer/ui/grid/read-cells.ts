import { type Entity, fieldEntries, type LooseValues } from '../../../electron/domain/catalogue/entities.ts'
import type { Field, FieldValue } from '../../../electron/domain/catalogue/field.ts'
import { formatField } from '../../../electron/domain/catalogue/format-field.ts'
import { parseField } from '../../../electron/domain/catalogue/parse-field.ts'
import type { Violation } from '../../../electron/domain/catalogue/rules.ts'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { parseBoolean } from '../../../electron/domain/parse/boolean.ts'
import { isBlankMarker, quoted } from '../../../electron/domain/parse/clean.ts'
import { decimalClue } from '../../../electron/domain/parse/number.ts'
import { type Parsed, parsed, refused } from '../../../electron/domain/parse/result.ts'
import type { Lists } from './lists.ts'
import type { Problem } from './model.ts'

const FORMULA_ERROR = /^#(?:N\/[AD]|(?:REF|DIV\/0|VALUE|VALOR|NUM|NÚM|NULL|NULO)!|(?:NAME|NOME)\?|#{2,})$/
/** How Excel copies a 15-digit microchip number. */
const SHORTENED_CODE = /^\d(?:[.,]\d+)?E\+\d+$/

/** A value as a cell's text, which reads back as the same value: 1.234 is "1,2340", as "1,234" could be a thousand. */
export function cellText(field: Field, value: FieldValue | undefined, vocabularies: Vocabularies): string {
  const text = formatField(field, value, vocabularies)
  return field.type === 'number' && decimalClue(text) === 'ambiguous' ? `${text}0` : text
}

export function readCell(field: Field, typed: string, lists: Lists, uf?: string | null): Parsed<FieldValue> {
  const text = typed.trim()
  if (field.type !== 'longtext' && isBlankMarker(text)) {
    const isResult = field.vocabulary === 'result' && text !== ''
    if (!isResult) return parsed(null)
  }
  if (FORMULA_ERROR.test(text))
    return refused('formula_error', `A planilha copiou o erro ${text}. Digite o valor.`)
  if (field.type === 'id' && SHORTENED_CODE.test(text))
    return refused(
      'id_scientific',
      `${quoted(text)} é um código longo que o Excel abreviou. Formate a coluna como Texto e copie de novo.`,
    )
  if (field.type === 'taxon' && !/\p{L}{2}/u.test(text))
    return refused('not_a_name', `${quoted(text)} não é um nome de espécie. Confira a coluna.`)
  const unfinished = field.type === 'taxon' && lists.matchTaxon(text).unfinished
  if (unfinished) return refused('unfinished_name', unfinished)
  return parseField(field, text, { vocabularies: lists.vocabularies, uf })
}

/** Blank is yes; "não", "0" and "-" are no; null is a text that says neither. */
export function readTick(text = ''): boolean | null {
  if (text.trim() === '') return true
  if (isBlankMarker(text.trim())) return false
  const answer = parseBoolean(text)
  return answer.ok ? answer.value : null
}

export interface ReadCells {
  /** Only of the cells that could be read. A blank one is null. */
  values: LooseValues
  problems: Record<string, Problem>
  shown: Record<string, string>
}

/** Reads the cells that are named as the entity's fields. `around` gives the UF to a row that has no cell for it. */
export function readCells(
  entity: Entity,
  cells: Readonly<Record<string, string>>,
  lists: Lists,
  around: LooseValues = {},
): ReadCells {
  const read: ReadCells = { values: {}, problems: {}, shown: {} }
  for (const [name, field] of fieldEntries(entity)) {
    const text = cells[name]
    if (text === undefined) continue
    const uf = field.ufField && (read.values[field.ufField] ?? around[field.ufField])
    const result = readCell(field, text, lists, typeof uf === 'string' ? uf : null)
    if (!result.ok) {
      read.problems[name] = { level: 'error', message: result.message }
      continue
    }
    const match = field.type === 'taxon' && typeof result.value === 'string' && lists.matchTaxon(result.value)
    if (match && match.warning) read.problems[name] = { level: 'warning', message: match.warning }
    read.values[name] = match ? match.name : result.value
    read.shown[name] = cellText(field, read.values[name], lists.vocabularies)
  }
  return read
}

/** Adds what the rules say. A cell keeps its first error, and an error replaces a warning. */
export function addProblems(
  problems: Record<string, Problem>,
  level: Problem['level'],
  found: readonly Pick<Violation, 'field' | 'message'>[],
): void {
  for (const { field, message } of found) {
    const known = problems[field]
    if (!known || (known.level === 'warning' && level === 'error')) problems[field] = { level, message }
  }
}
