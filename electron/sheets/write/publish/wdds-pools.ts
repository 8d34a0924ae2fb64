/* A pool is one sample in WDDS. Its row says only what is true of every tube in it. */
import type { Datum, PoolTree } from './source.ts'

export const POOL_COLUMNS = ['poolSize', 'pooledSampleIDs'] as const

export const POOL_STATEMENT =
  'A row with a poolSize is one test of a pooled sample of that many animals, and holds only the values that all of them share. A positive pool means at least one positive animal. A positive pool that was resolved by testing each animal is given by those tests alone; until then, the tests made so far are listed beside it.'

const RANKS = ['scientific_name', 'genus', 'family', 'order', 'classe'] as const

function sharedValue(values: readonly Datum[]): Datum {
  return new Set(values).size === 1 ? values[0] : null
}

/** `rows` holds what each member's own row would say of its sample and animal. */
export function pooledSample(pool: PoolTree, rows: readonly Record<string, Datum>[]): Record<string, Datum> {
  // Of a tube that is not in this database, nothing is known.
  const whole = pool.members.length === pool.tubeCount
  const shared = Object.fromEntries(
    Object.keys(rows[0] ?? {}).map((name) => [
      name,
      whole ? sharedValue(rows.map((row) => row[name])) : null,
    ]),
  )
  const ifAlso = (name: string, other: string) => ((shared[other] ?? null) === null ? null : shared[name])
  const distinct = (name: string) => [...new Set(rows.flatMap((row) => row[name] ?? []))].join('; ')
  const taxa = RANKS.map((rank) => sharedValue(pool.members.map(({ host }) => host[rank])))
  const collectionMonth = ifAlso('collectionMonth', 'collectionYear')
  return {
    ...shared,
    sampleID: pool.code,
    hostIdentification: (whole && taxa.find(Boolean)) || 'Animalia',
    sampleCollectionMethod: distinct('sampleCollectionMethod'),
    latitude: ifAlso('latitude', 'longitude'),
    longitude: ifAlso('longitude', 'latitude'),
    spatialUncertainty: ifAlso('longitude', 'latitude') ? shared.spatialUncertainty : null,
    collectionMonth,
    collectionDay: collectionMonth ? shared.collectionDay : null,
    // A pool has no body to measure.
    ...{ mass: null, massUnits: null, length: null, lengthMeasurement: null, lengthUnits: null },
    poolSize: pool.size,
    pooledSampleIDs: distinct('sampleID'),
  }
}
