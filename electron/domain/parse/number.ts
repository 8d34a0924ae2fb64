import { fold } from '../text.ts'
import { cleanText, quoted } from './clean.ts'
import { parsed, refused, type Parsed } from './result.ts'

export type DecimalMark = ',' | '.'

export interface NumberOptions {
  /** Settles `1.234` and `1,234`, which are refused without it. Other numbers speak for themselves. */
  decimal?: DecimalMark
}

const WHOLE = /^-?\d{1,15}$/
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/
const UNGROUPED = /^[-+]?(?:\d+(?:([.,])\d*)?|([.,])\d+)(?:e[-+]?\d{1,3})?$/i
const GROUPED = /^[-+]?[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?$/
const NUMBER_AND_UNIT = /^([-+]?[\d.,][\d., ]*?) ?(\p{L}+)\.?$/u

function plainSigns(text: string): string {
  return cleanText(text).replace(/^[\u2010-\u2015\u2212-] ?/, '-')
}

export function parseNumber(text: string, options: NumberOptions = {}): Parsed<number> {
  if (WHOLE.test(text)) return parsed(Number(text) + 0)
  const plain = plainSigns(text)

  const mark = AMBIGUOUS.exec(plain)?.[1]
  if (mark) {
    const thousands = plain.replace(mark, '')
    if (options.decimal) return parsed(Number(mark === options.decimal ? plain.replace(',', '.') : thousands))
    const short = plain.replace('.', ',').replace(/,?0+$/, '')
    const advice = AMBIGUOUS.test(short)
      ? `Para milhares, escreva ${thousands}, sem separador; para decimais, acrescente um zero ao final.`
      : `Escreva ${thousands} ou ${short}, conforme o caso.`
    return refused(
      'number_ambiguous',
      `Em ${quoted(text)}, "${mark}" pode separar milhares ou decimais. ${advice}`,
    )
  }

  const separator = GROUPED.exec(plain)?.[1]
  const digits = UNGROUPED.test(plain) ? plain : separator && plain.replaceAll(separator, '')
  const value = digits ? Number(digits.replace(',', '.')) : NaN
  if (Number.isFinite(value)) return parsed(value)
  return refused('number_format', `${quoted(text)} não é um número. Escreva um só valor, como 12,5.`)
}

/** The decimal mark that the text proves, `'ambiguous'` for `1.234`, or null if it says nothing. */
export function decimalClue(text: string): DecimalMark | 'ambiguous' | null {
  if (WHOLE.test(text)) return null
  const plain = plainSigns(text)
  const digits = NUMBER_AND_UNIT.exec(plain)?.[1] ?? plain
  if (AMBIGUOUS.test(digits)) return 'ambiguous'
  const ungrouped = UNGROUPED.exec(digits)
  const grouped = ungrouped ? null : GROUPED.exec(digits)
  const mark = ungrouped?.[1] ?? ungrouped?.[2] ?? grouped?.[2]
  if (mark === ',' || grouped?.[1] === '.') return ','
  return mark === '.' || grouped?.[1] === ',' ? '.' : null
}

interface Unit {
  symbol: string
  quantity: 'peso' | 'comprimento' | 'volume'
  /** The unit's size, as a power of ten of the gram, metre or litre. */
  exponent: number
  names: string
}

const UNITS: Unit[] = [
  { symbol: 'μg', quantity: 'peso', exponent: -6, names: 'ug μg mcg micrograma microgram' },
  { symbol: 'mg', quantity: 'peso', exponent: -3, names: 'mg miligrama milligram' },
  { symbol: 'g', quantity: 'peso', exponent: 0, names: 'g gr grama gram' },
  { symbol: 'kg', quantity: 'peso', exponent: 3, names: 'kg quilo kilo quilograma kilogram' },
  { symbol: 'mm', quantity: 'comprimento', exponent: -3, names: 'mm milimetro millimeter' },
  { symbol: 'cm', quantity: 'comprimento', exponent: -2, names: 'cm centimetro centimeter' },
  { symbol: 'm', quantity: 'comprimento', exponent: 0, names: 'm metro meter' },
  { symbol: 'μL', quantity: 'volume', exponent: -6, names: 'ul μl mcl microlitro microliter' },
  { symbol: 'mL', quantity: 'volume', exponent: -3, names: 'ml mililitro milliliter' },
  { symbol: 'L', quantity: 'volume', exponent: 0, names: 'l litro liter' },
]
const UNIT_BY_NAME = new Map(
  UNITS.flatMap((unit) =>
    unit.names
      .split(' ')
      .flatMap((name) => (name.length > 3 ? [name, `${name}s`] : [name]).map((n) => [n, unit] as const)),
  ),
)

function findUnit(name: string): Unit | undefined {
  return UNIT_BY_NAME.get(name) ?? UNIT_BY_NAME.get(fold(name))
}

/** The usual symbol of a unit, however it is written (`gramas`, `uL`), or null if it is none of ours. */
export function unitSymbol(name: string): string | null {
  return findUnit(name)?.symbol ?? null
}

/** The symbols of every unit that converts to this one, itself included. */
export function unitsLike(name: string): string[] {
  const quantity = findUnit(name)?.quantity
  return UNITS.filter((unit) => unit.quantity === quantity).map((unit) => unit.symbol)
}

export function convertUnit(value: number, from: string, to: string): Parsed<number> {
  if (from === to) return parsed(value)
  const source = findUnit(from)
  const target = findUnit(to)
  if (!source || !target) {
    const advice = target ? ` Use ${unitsLike(to).join(', ')}.` : ''
    return refused('unit_unknown', `A unidade ${quoted(from)} não pode ser convertida para ${to}.${advice}`)
  }
  if (source.quantity !== target.quantity) {
    return refused(
      'unit_mismatch',
      `${quoted(from)} é uma unidade de ${source.quantity}, e este campo é de ${target.quantity}. ` +
        `Confira se o valor está na coluna certa, ou use ${unitsLike(to).join(', ')}.`,
    )
  }
  // Fifteen digits drop the binary noise: 1.1 kg is 1100 g, not 1100.0000000000002.
  return parsed(Number((value * 10 ** (source.exponent - target.exponent)).toPrecision(15)))
}

export interface MeasureOptions extends NumberOptions {
  /** The unit of a bare number, where it is not the field's own (a column headed `Peso (kg)`). */
  from?: string
}

/** `19,5cm` as its number and its unit, both still as typed. */
export function splitMeasure(text: string): { amount: string; unit?: string } {
  const match = WHOLE.test(text) ? null : NUMBER_AND_UNIT.exec(plainSigns(text))
  return { amount: match?.[1] ?? text, unit: match?.[2] }
}

/** A measurement in `unit`, converted from the unit typed beside the number, if any. */
export function parseMeasure(text: string, unit: string, options: MeasureOptions = {}): Parsed<number> {
  const typed = splitMeasure(text)
  const number = parseNumber(typed.amount, options)
  return number.ok ? convertUnit(number.value, typed.unit ?? options.from ?? unit, unit) : number
}
