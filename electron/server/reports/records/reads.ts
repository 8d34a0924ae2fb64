import type { Kysely } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'
import { readGeneralTotals } from '../statistics/general.ts'
import { readSurveillance } from '../statistics/surveillance.ts'
import { readClusters } from './clusters.ts'
import { readPage } from './page.ts'
import { countRecords, readFilterOptions, summarise } from './totals.ts'

/** The reads whose cost may grow with the number of records. Their input and result are plain data. */
const READS = {
  page: readPage,
  count: countRecords,
  summary: summarise,
  options: readFilterOptions,
  clusters: readClusters,
  general: readGeneralTotals,
  surveillance: readSurveillance,
}

export type ReadName = keyof typeof READS
export type ReadInput<N extends ReadName> = Parameters<(typeof READS)[N]>[1]
export type ReadResult<N extends ReadName> = Awaited<ReturnType<(typeof READS)[N]>>

const BY_NAME: {
  [N in ReadName]: (db: Kysely<Tables>, input: ReadInput<N>) => Promise<unknown>
} = READS

export interface ReadOrder<N extends ReadName = ReadName> {
  name: N
  input: ReadInput<N>
}

export function runRead<N extends ReadName>(db: Kysely<Tables>, { name, input }: ReadOrder<N>) {
  return BY_NAME[name](db, input) as Promise<ReadResult<N>>
}
