import { z } from 'zod'
import { parseBoolean } from '../parse/boolean.ts'
import { cleanText, quoted } from '../parse/clean.ts'
import { parseCoordinate } from '../parse/coordinate.ts'
import { parseDate } from '../parse/date.ts'
import { parseMeasure, parseNumber } from '../parse/number.ts'
import { type Parsed, parsed, refused } from '../parse/result.ts'
import { parseMunicipality } from '../places/municipalities.ts'
import { parseUf } from '../places/states.ts'
import { type Field, type FieldValue, maxLength, lastDateOf } from './field.ts'
import { findTerm, type Vocabularies } from './vocabularies.ts'

export interface ParseContext {
  vocabularies: Vocabularies
  /** The UF in which a municipality is looked up. */
  uf?: string | null
  /** The decimal mark, where the source fixes it. Without it "1.234" is refused as ambiguous. */
  decimal?: ',' | '.'
  order?: 'dmy' | 'mdy'
  today?: string
}

const MAX_INTEGER = 999_999
const MAX_LIST_ITEMS = 50
const MAX_EXTRAS = 2000
const MAX_EXTRA_LENGTH = 4000
export const COORDINATES = {
  latitude: { limit: 90, message: 'Latitude deve ser um número entre -90 e 90' },
  longitude: { limit: 180, message: 'Longitude deve ser um número entre -180 e 180' },
}

/**
 * Turns what was typed, sent or found in a cell into a field's stored value. A blank is null; whether that is allowed
 * is for the rules to say.
 */
export function parseField(field: Field, raw: unknown, context: ParseContext): Parsed<FieldValue> {
  if (raw === null || raw === undefined || raw === '') return parsed(null)
  if (field.type === 'extras') return parseExtras(raw)
  if (field.type === 'list') return parseList(field, raw)
  if (typeof raw === 'number' && Number.isFinite(raw)) {
    if (field.type === 'number' || field.type === 'integer') return checkAmount(field, raw)
    if (field.type === 'latitude' || field.type === 'longitude') {
      const { limit, message } = COORDINATES[field.type]
      return Math.abs(raw) <= limit ? parsed(raw || 0) : refused('coordinate-range', message)
    }
  } else if (typeof raw === 'boolean') {
    if (field.type === 'boolean') return parsed(raw)
    if (field.vocabulary !== 'result') return wrongKind(field)
  } else if (typeof raw !== 'string') return wrongKind(field)

  const text = field.type === 'longtext' ? cleanLines(String(raw)) : cleanLine(String(raw))
  return text === '' ? parsed(null) : parseText(field, text, context)
}

function parseText(field: Field, text: string, context: ParseContext): Parsed<FieldValue> {
  switch (field.type) {
    case 'uuid': {
      const uuid = text.toLowerCase()
      // Any GUID: other collection systems make ones that lack a UUID's version digit.
      return z.regexes.guid.test(uuid)
        ? parsed(uuid)
        : refused('uuid', `"${text}" não é um UUID. Deixe em branco para que o sistema crie um.`)
    }
    case 'enum':
      return parseTerm(field, text, context.vocabularies)
    case 'uf':
      return parseUf(text)
    case 'municipality':
      return context.uf ? parseMunicipality(context.uf, text) : checkLength(field, text)
    case 'date':
      return parseDate(text, { order: context.order, today: lastDateOf(field) ?? context.today })
    case 'position':
      return parsePosition(text)
    case 'integer': {
      const amount = parseNumber(text.replace(/^# ?/, ''), { decimal: context.decimal })
      if (amount.ok) return checkAmount(field, amount.value)
      return amount.code === 'number_format'
        ? refused(amount.code, `${quoted(text)} não é um número inteiro. Escreva só o número, como 2.`)
        : amount
    }
    case 'number': {
      const options = { decimal: context.decimal }
      const amount = field.unit ? parseMeasure(text, field.unit, options) : parseNumber(text, options)
      return amount.ok ? checkAmount(field, amount.value) : amount
    }
    case 'latitude':
    case 'longitude':
      return parseCoordinate(text, field.type)
    case 'boolean':
      return parseBoolean(text)
    default:
      return checkLength(field, text)
  }
}

function cleanLine(text: string): string {
  const clean = cleanText(text)
  return clean.includes('\n') ? clean.replace(/\s*\n\s*/g, ' ') : clean
}

function cleanLines(text: string): string {
  const clean = cleanText(text)
  return clean.includes('\n') ? clean.split('\n').map(cleanText).join('\n') : clean
}

function wrongKind(field: Field): Parsed<never> {
  return refused('wrong-kind', `${field.label} não aceita esse tipo de valor.`)
}

function checkLength(field: Field, text: string): Parsed<string> {
  const max = maxLength(field)
  return text.length <= max
    ? parsed(text)
    : refused('too-long', `${field.label} aceita até ${max} caracteres; o texto tem ${text.length}.`)
}

function checkAmount(field: Field, amount: number): Parsed<number> {
  if (field.type === 'integer') {
    return Number.isInteger(amount) && amount >= 1 && amount <= MAX_INTEGER
      ? parsed(amount)
      : refused('not-integer', `${field.label} deve ser um número inteiro entre 1 e 999.999`)
  }
  return amount >= 0 || field.signed
    ? parsed(amount || 0)
    : refused('negative', `${field.label} deve ser um número positivo`)
}

function parseTerm(field: Field, text: string, vocabularies: Vocabularies): Parsed<string> {
  const terms = field.vocabulary ? vocabularies[field.vocabulary] : []
  const term = findTerm(terms, text)
  if (term) return parsed(term.code)
  return refused(
    'unknown-term',
    `"${text}" não é uma opção de ${field.label}. Use: ${terms.map(({ label }) => label).join(', ')}.`,
  )
}

function parsePosition(text: string): Parsed<string> {
  const match = /^([A-Z])[\s-]?0?([1-9]\d?)$/.exec(text.toUpperCase())
  return match
    ? parsed(`${match[1]}${match[2]}`)
    : refused(
        'position',
        `"${text}" não é uma posição de caixa. Use a letra da linha e o número da coluna, como B7.`,
      )
}

/** In a cell the items are joined by semicolons, so no item may hold one. */
function parseList(field: Field, raw: unknown): Parsed<string[] | null> {
  const given: unknown[] = Array.isArray(raw) ? raw : [raw]
  if (given.some((item) => typeof item !== 'string' && typeof item !== 'number')) return wrongKind(field)
  const items = [
    ...new Set(given.flatMap((item) => cleanText(String(item)).split(';')).map(cleanLine)),
  ].filter(Boolean)
  if (items.length > MAX_LIST_ITEMS)
    return refused('too-long', `${field.label} aceita até ${MAX_LIST_ITEMS} itens.`)
  const tooLong = items.map((item) => checkLength(field, item)).find((item) => !item.ok)
  return tooLong ?? parsed(items.length > 0 ? items : null)
}

function parseExtras(raw: unknown): Parsed<Record<string, string> | null> {
  if (
    typeof raw !== 'object' ||
    raw === null ||
    Array.isArray(raw) ||
    Object.values(raw).some((value) => typeof value === 'object' && value !== null)
  ) {
    return refused('wrong-kind', 'Outros dados devem ser pares de nome e valor.')
  }
  const entries = Object.entries(raw)
    .map(([name, value]) => [cleanLine(name), cleanLines(String(value ?? ''))] as const)
    .filter(([, value]) => value !== '')
  if (entries.some(([name]) => name === ''))
    return refused('extra-unnamed', 'Dê um nome a cada um dos outros dados.')
  // No object keeps a key of this name, so its value would vanish.
  if (entries.some(([name]) => name === '__proto__'))
    return refused('extra-unnamed', 'O nome "__proto__" é reservado. Escolha outro.')
  if (
    entries.length > MAX_EXTRAS ||
    entries.some(([name, value]) => name.length > 200 || value.length > MAX_EXTRA_LENGTH)
  ) {
    return refused(
      'too-long',
      `Em outros dados, o nome aceita até 200 caracteres, e o valor, até ${MAX_EXTRA_LENGTH}.`,
    )
  }
  return parsed(entries.length > 0 ? Object.fromEntries(entries) : null)
}
