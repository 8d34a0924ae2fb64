import type { Values } from '../catalogue/entities.ts'
import { editDistance } from '../nearest.ts'
import { fold } from '../text.ts'
import type { Publication } from './publication.ts'

type Rounding = Pick<Publication, 'roundTo' | 'roundedTaxa'>

const METRES_PER_DEGREE = 111_320

export const ROUNDING_LABELS = {
  2: '0,01° (cerca de 1 km)',
  1: '0,1° (cerca de 11 km)',
  0: '1° (cerca de 110 km)',
}

/** A name as its words, without what only expresses doubt: "Myotis cf. ruber" may well be the threatened species. */
function nameKey(name: string): string {
  return `${fold(name)
    .replace(/\b(?:cf|aff|gr|spp?)\b\.?|\(.*?\)|\?/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()} `
}

/**
 * Whether a name is the taxon, or falls under it: a genus covers its species, and a species its subspecies. A slip of
 * the keyboard in either must not publish an exact place, so a near spelling counts too.
 */
export function fallsUnder(name: string, taxon: string): boolean {
  const words = nameKey(name).split(' ')
  return nameKey(taxon)
    .trim()
    .split(' ')
    .every((word, at) => editDistance(word, words[at] ?? '', 2) <= (word.length < 8 ? 1 : 2))
}

export function roundingStatement(decimals: number): string {
  return `Coordinates rounded to ${(10 ** -decimals).toFixed(decimals)} degree to protect the species; place name withheld.`
}

export interface PublishedPlace {
  latitude: number | null
  longitude: number | null
  placeName: string | null
  /** In metres: how far rounding may have moved the point. */
  uncertainty: number | null
  /** What was done to the place, in English; null where nothing was. */
  statement: string | null
}

/** Gives a host's place as it may be published. A place name would undo the rounding, so it goes too. */
export function placePublisher({ roundTo, roundedTaxa }: Rounding): (host: Values<'host'>) => PublishedPlace {
  const known = new Map<string, boolean>()
  function isListed(name: string | null): boolean {
    if (name === null) return false
    if (!known.has(name))
      known.set(
        name,
        roundedTaxa.some((taxon) => fallsUnder(name, taxon)),
      )
    return known.get(name) === true
  }

  return (host) => {
    const { decimal_latitude: latitude, decimal_longitude: longitude } = host
    const chosen =
      roundedTaxa.length === 0 || isListed(host.scientific_name) || isListed(host.original_scientific_name)
    if (roundTo === null || !chosen)
      return { latitude, longitude, placeName: host.place_name, uncertainty: null, statement: null }
    const round = (degrees: number | null) =>
      degrees === null ? null : Number(degrees.toFixed(roundTo)) || 0
    return {
      latitude: round(latitude),
      longitude: round(longitude),
      placeName: null,
      uncertainty: latitude === null ? null : Math.ceil(10 ** -roundTo * METRES_PER_DEGREE * Math.SQRT1_2),
      statement: roundingStatement(roundTo),
    }
  }
}
