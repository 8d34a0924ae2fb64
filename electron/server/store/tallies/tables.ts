import type { Outcome } from '../../../domain/records/status.ts'

export const GROUPINGS = ['total', 'pathogen', 'species', 'uf', 'project', 'year'] as const

export type Grouping = (typeof GROUPINGS)[number]

export type TallyKind =
  /** Rows of the list, by owner: the key is the species' and the detail is the progress. */
  | 'stage'
  /** Samples, by owner: the key is the month, and the detail says whether the animal is captive. */
  | 'month'
  /** Samples, by owner and the collector's name as it is spelled. */
  | 'collector'
  /** By a name as it is spelled. A taxon's detail is its rank. */
  | 'species'
  | 'project'
  | 'material'
  | 'pathogen'
  | 'category'
  | 'taxon'
  | 'permit'
  /** The key is a date, and the detail a SISBio number. */
  | 'permit use'
  /** The keys are 'animals', 'diagnoses' and 'deposited'. */
  | 'total'
  /** The detail is a profile. By pathogen, tests are under the one tested and animals under each group above it too. */
  | `${'testes' | 'animais'} by ${Grouping}`

/** How many there are of something. None is stored as no row. */
export interface TallyRow {
  kind: TallyKind
  key: string
  detail: string
  /** 0 where the kind is not by owner. */
  owner_id: number
  n: number
}

/** One owner's rows of the list in one `mapCell`, with a count for each result. */
export interface MapTallyRow extends Record<Outcome, number> {
  cell: number
  owner_id: number
  n: number
  approximate: number
  unsampled: number
  /** Sums in whole `STEPS_PER_DEGREE`, so that taking a point away undoes adding it. */
  latitudes: number
  longitudes: number
  /** The outermost points; null for the rows that have none. */
  south: number | null
  west: number | null
  north: number | null
  east: number | null
}

declare module '../../platform/db/tables.ts' {
  interface Tables {
    tallies: TallyRow
    map_tallies: MapTallyRow
  }
}
