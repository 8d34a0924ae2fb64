import { fold } from '../text.ts'
import { cleanText, quoted } from './clean.ts'
import { parsed, refused, type Parsed } from './result.ts'

export type Axis = 'latitude' | 'longitude'

const DECIMAL = /^-?\d{1,3}(?:[.,]\d+)?$/
const PART = String.raw`(\d+(?:[.,]\d+)?)`
const ANGLE = new RegExp(`^${PART}(?: ?°|(?: ?[°:] ?| )${PART}(?: ?'|(?: ?[':] ?| )${PART}(?: ?")?)?)?$`)
const HEMISPHERE = /^(?:([a-z]+)\.? ?)?([-+])? ?(\d[^a-z]*?) ?(?:([a-z]+)\.?)?$/
const LOST_DECIMAL_MARK = /^\d{1,3}(?:[.,]\d{3}){2,}$/

const SIGNS: Record<Axis, Map<string, number>> = {
  latitude: new Map(Object.entries({ n: 1, norte: 1, north: 1, s: -1, sul: -1, south: -1 })),
  longitude: new Map(Object.entries({ e: 1, l: 1, leste: 1, east: 1, w: -1, o: -1, oeste: -1, west: -1 })),
}
const LIMITS = { latitude: 90, longitude: 180 }
const EXAMPLES = { latitude: `-23,55 ou 23°33'00"S`, longitude: `-46,63 ou 46°37'48"W` }

function plainSymbols(text: string): string {
  return fold(
    cleanText(text)
      .replace(/[º˚ᵒ]/g, '°')
      .replace(/[’‘′´`]/g, "'")
      .replace(/[”“″]|''/g, '"')
      .replace(/[\u2010-\u2015\u2212]/g, '-'),
  )
}

const toNumber = (digits = '0'): number => Number(digits.replace(',', '.'))

function withinRange(value: number, text: string, axis: Axis): Parsed<number> {
  const size = Math.abs(value)
  if (size <= LIMITS[axis]) return parsed(value + 0)
  if (value >= 100_000 && value <= 10_000_000) {
    return refused(
      'coordinate_utm',
      `${quoted(text)} parece uma coordenada UTM, em metros. Converta para graus, como ${EXAMPLES[axis]}.`,
    )
  }
  if (size >= 1000) return lostDecimalMark(text, axis)
  return refused(
    'coordinate_range',
    `A ${axis} deve estar entre -${LIMITS[axis]} e ${LIMITS[axis]}, e veio ${quoted(text)}.`,
  )
}

function lostDecimalMark(text: string, axis: Axis): Parsed<never> {
  return refused(
    'coordinate_separator',
    `${quoted(text)} parece uma coordenada que perdeu a vírgula decimal e virou milhares. ` +
      `Escreva em graus, como ${EXAMPLES[axis]}.`,
  )
}

/** Decimal degrees, from decimal degrees or from degrees, minutes and seconds, with a sign or a hemisphere. */
export function parseCoordinate(text: string, axis: Axis): Parsed<number> {
  if (DECIMAL.test(text)) return withinRange(toNumber(text), text, axis)

  const unreadable = refused(
    'coordinate_format',
    `${quoted(text)} não é uma ${axis}. Escreva um só valor, como ${EXAMPLES[axis]}.`,
  )
  const plain = plainSymbols(text)
  if (/^-?\d(?:\.\d+)?e-\d+$/.test(plain)) return withinRange(Number(plain), text, axis)
  const metres = /^(?:\d\d ?[a-z] )?(\d{6,8}(?:[.,]\d+)?) ?(?:m? ?[nsel]?)$/.exec(plain)
  if (metres) return withinRange(toNumber(metres[1]), text, axis)

  const [, before, sign, body = '', after] = HEMISPHERE.exec(plain) ?? []
  if (LOST_DECIMAL_MARK.test(body)) {
    const value = Number(body.replace(/[.,]/g, ''))
    return sign === '-' ? lostDecimalMark(text, axis) : withinRange(value, text, axis)
  }
  const angle = ANGLE.exec(body)
  if (!angle || (before && after)) return unreadable

  const [degrees, minutes, seconds] = [toNumber(angle[1]), toNumber(angle[2]), toNumber(angle[3])]
  if ((angle[2] && !Number.isInteger(degrees)) || (angle[3] && !Number.isInteger(minutes))) return unreadable
  if (minutes >= 60 || seconds >= 60) {
    return refused('coordinate_minutes', `Em ${quoted(text)}, minutos e segundos devem ser menores que 60.`)
  }

  const letter = before ?? after
  const side = letter ? SIGNS[axis].get(letter) : sign === '-' ? -1 : 1
  if (side === undefined) {
    const other = axis === 'latitude' ? 'longitude' : 'latitude'
    if (!SIGNS[other].has(letter ?? '')) return unreadable
    return refused('coordinate_axis', `${quoted(text)} é uma ${other}. Confira se as colunas estão trocadas.`)
  }
  if (sign === (side > 0 ? '-' : '+')) {
    return refused(
      'coordinate_sign',
      `Em ${quoted(text)}, o sinal e o hemisfério se contradizem. Deixe só o que estiver certo.`,
    )
  }

  const size = angle[2] ? Number((degrees + minutes / 60 + seconds / 3600).toFixed(7)) : degrees
  return withinRange(side * size, text, axis)
}
