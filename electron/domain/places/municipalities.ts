import { getMunicipalities } from '@brazilian-utils/brazilian-utils/get-municipalities'
import { LRUCache } from 'lru-cache'
import { didYouMean, nearestAmong } from '../nearest.ts'
import { parsed, refused, type Parsed } from '../parse/result.ts'
import { fold, squash } from '../text.ts'
import { findState, parseUf, STATES, type State, type Uf } from './states.ts'

export interface Municipality {
  name: string
  /** The seven-digit IBGE code. */
  code: string
  uf: Uf
}

interface StateIndex {
  list: readonly Municipality[]
  byName: Map<string, Municipality>
  /** By squashed name, and by IBGE code with and without its check digit. Most sheets never need it. */
  bySpelling?: Map<string, Municipality>
  near?: ReturnType<typeof nearestAmong>
}

const indexes = new Map<Uf, StateIndex>()

function indexOf(uf: Uf): StateIndex {
  let index = indexes.get(uf)
  if (!index) {
    const list = getMunicipalities(uf).map(({ name, code }) => ({ name, code, uf }))
    const byName = new Map<string, Municipality>()
    list.forEach((place) => byName.set(place.name, place))
    indexes.set(uf, (index = { list, byName }))
  }
  return index
}

function spellingsOf(list: readonly Municipality[]): Map<string, Municipality> {
  return new Map(
    list.flatMap((place) =>
      [squash(place.name), place.code, place.code.slice(0, 6)].map((key) => [key, place] as const),
    ),
  )
}

/** The municipalities of a UF in alphabetical order; none for what is not a UF. */
export function municipalitiesOf(uf: string): readonly Municipality[] {
  const state = findState(uf)
  return state ? indexOf(state.uf).list : []
}

/** By name, whatever its case, accents and punctuation, also as "Mairiporã - SP"; or by six- or seven-digit IBGE code. */
export function findMunicipality(uf: string, text: string): Municipality | undefined {
  const state = findState(uf)
  if (!state) return undefined
  const index = indexOf(state.uf)
  const official = index.byName.get(text)
  if (official) return official
  const bySpelling = (index.bySpelling ??= spellingsOf(index.list))
  const found = bySpelling.get(squash(text))
  if (found) return found
  const [, name, suffix] = /^(.{1,80}?)[\s,/(–-]+([a-z]{2})\)?$/.exec(fold(text)) ?? []
  return name && suffix?.toUpperCase() === state.uf ? bySpelling.get(squash(name)) : undefined
}

function describeMiss(state: State, text: string): string {
  const elsewhere = STATES.flatMap(({ uf }) => findMunicipality(uf, text) ?? [])
  const [other] = elsewhere
  if (/^\d+$/.test(text)) {
    return other
      ? `O código IBGE ${text} é de ${other.name} (${other.uf}), não de um município de ${state.uf}. Confira a UF.`
      : `${text} não é o código IBGE de um município de ${state.uf}. Use o nome, ou o código de 6 ou 7 dígitos.`
  }
  const index = indexOf(state.uf)
  const { list } = index
  const near = (index.near ??= nearestAmong(list.map(({ name }) => name)))
  const key = fold(text)
  // A shortened name ("Embu" for "Embu das Artes") is many slips away, yet the likeliest intent.
  const longer =
    key.length < 3 ? [] : list.filter(({ name }) => fold(name).includes(key)).map(({ name }) => name)
  const close = [...new Set([...near(text), ...longer])].slice(0, 3)
  const hint =
    didYouMean(close) ||
    didYouMean(near(text, { maxDistance: Math.min(8, Math.ceil(key.length / 2)) })) ||
    (other ? '' : ' Confira a grafia e a UF.')
  const where = other
    ? ` Há um com esse nome em ${elsewhere.map(({ uf }) => uf).join(', ')}: confira a UF.`
    : ''
  return `"${text}" não é um município de ${state.uf}.${where}${hint}`
}

/** A sheet repeats one mistake on many rows, and the search for near names is the slow part. */
const misses = new LRUCache<string, Parsed<never>>({ max: 2000 })

/** The official name of the municipality of `uf` that `text` means. */
export function parseMunicipality(uf: string, text: string): Parsed<string> {
  const found = findMunicipality(uf, text)
  if (found) return parsed(found.name)
  const state = findState(uf)
  if (!state) return parseUf(uf)
  const key = `${state.uf}:${text}`
  let miss = misses.get(key)
  if (!miss) {
    miss = refused('unknown_municipality', describeMiss(state, text.trim()))
    misses.set(key, miss)
  }
  return miss
}
