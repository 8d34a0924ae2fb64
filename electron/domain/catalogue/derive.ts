/*
 * Defaults and derived values, for a row however it arrives. A host given only as "Desmodus rotundus" gets the listed
 * 'Morcego-vampiro' and Chiroptera; corrected to an opossum that no list has, it loses them.
 */
import type { Entity, LooseValues } from './entities.ts'
import { RANKS } from './host.ts'
import { changedFields } from './rules.ts'

/** What `mesmo_captura` takes from the host. */
export const CAPTURE_FIELDS = ['event_date', 'sis_bio', 'ceua'] as const

const COLLECTION_NUMBERS = { colecao_voucher: 'VOUCHER', colecao_numero: 'TOMB' }

export interface Surroundings {
  /** The row as it is. A new row, or a draft that is being finished, has none. */
  stored?: LooseValues
  /** A sample's host. */
  host?: LooseValues
  /** The listed ranks of the species that a host is given. */
  taxon?: LooseValues
}

function genusOf(name: unknown): string {
  return String(name).split(' ')[0] ?? ''
}

/**
 * A new species takes the ranks that were changed with it, and else the listed ones. A rank that was only sent again,
 * as in an export with one cell corrected, is the old species'. It stays only within one genus, or beside a changed one.
 */
function ranksOfNewSpecies(given: LooseValues, stored: LooseValues, taxon?: LooseValues): LooseValues {
  const changed = changedFields(stored, given).filter((name) => given[name] !== null)
  const sameGenus = genusOf(given.scientific_name) === genusOf(stored.scientific_name)
  const reviewed = RANKS.some((rank) => changed.includes(rank))
  return Object.fromEntries(
    RANKS.map((rank) => {
      const stays = sameGenus || (reviewed && rank !== 'genus')
      return [
        rank,
        changed.includes(rank) ? given[rank] : (taxon?.[rank] ?? (stays ? given[rank] : null) ?? null),
      ]
    }),
  )
}

function deriveHost(given: LooseValues, { stored, taxon }: Surroundings): LooseValues {
  if (!stored) {
    const derived: LooseValues = {
      sex: given.sex ?? 'D',
      original_scientific_name: given.original_scientific_name ?? given.scientific_name,
    }
    for (const rank of RANKS) derived[rank] = given[rank] ?? taxon?.[rank]
    return derived
  }
  if (!given.scientific_name || given.scientific_name === stored.scientific_name) return {}
  return {
    ...ranksOfNewSpecies(given, stored, taxon),
    original_scientific_name:
      given.original_scientific_name ?? stored.original_scientific_name ?? stored.scientific_name,
  }
}

function sameAsCapture(given: LooseValues, { stored, host }: Surroundings): LooseValues {
  if (!host) return {}
  if (given.mesmo_captura && !stored?.mesmo_captura)
    return Object.fromEntries(CAPTURE_FIELDS.map((name) => [name, given[name] ?? host[name] ?? undefined]))
  if (!stored?.mesmo_captura) return {}
  const changed = changedFields(stored, given)
  const ownValue = CAPTURE_FIELDS.some((name) => changed.includes(name) && given[name] !== host[name])
  return ownValue ? { mesmo_captura: false } : {}
}

/** The voucher code and accession number that a deposit left blank. They are unique because the sample's id is. */
function collectionNumbers(given: LooseValues, stored: LooseValues = {}): LooseValues {
  if (!(given.depositado_colecao ?? stored.depositado_colecao)) return {}
  const sample = { ...stored, ...given }
  const touched = changedFields(stored, given).some(
    (name) => name === 'depositado_colecao' || name in COLLECTION_NUMBERS,
  )
  if (!touched || typeof sample.material_sample_id !== 'string') return {}
  const stem = sample.material_sample_id
    .replace(/^BIONABIO-/, '')
    .replace('-Sample-', '-')
    .slice(-90)
  return Object.fromEntries(
    Object.entries(COLLECTION_NUMBERS).map(([name, prefix]) => [name, sample[name] ?? `${prefix}-${stem}`]),
  )
}

/** The values to store over the `given` ones. An undefined value says nothing. */
export function deriveValues(entity: Entity, given: LooseValues, around: Surroundings): LooseValues {
  if (entity === 'host') return deriveHost(given, around)
  // A result that a person corrects is no longer the pool's.
  if (entity === 'diagnosis' && around.stored?.pool_code)
    return changedFields(around.stored, given).includes('sample_attribute') ? { pool_code: null } : {}
  return entity === 'sample'
    ? { ...sameAsCapture(given, around), ...collectionNumbers(given, around.stored) }
    : {}
}

/** What a sample that is 'the same as the capture' takes from a correction of its host. A value of its own stays. */
export function followCapture(
  sample: LooseValues,
  hostBefore: LooseValues,
  hostChanges: LooseValues,
): LooseValues {
  const following = CAPTURE_FIELDS.filter(
    (name) => name in hostChanges && (sample[name] === null || sample[name] === hostBefore[name]),
  )
  return sample.mesmo_captura ? Object.fromEntries(following.map((name) => [name, hostChanges[name]])) : {}
}
