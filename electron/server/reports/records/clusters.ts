import { type Kysely, sql } from 'kysely'
import type { MapData, MapQuery } from '../../../domain/records/map.ts'
import type { Outcome } from '../../../domain/records/status.ts'
import type { Tables } from '../../platform/db/tables.ts'
import {
  filterConditions,
  filteredRecords,
  narrowsTests,
  testedFor,
  type Viewer,
} from '../../store/list/filter.ts'
import { countWhere } from './totals.ts'

const MAX_CLUSTERS = 3000

/** A web map's world is 256 pixels wide at zoom 0. */
const CELL_PIXELS = 60

/** Without an exponent, which `bbox` does not take, and never inwards. */
function edge(degrees: number, outwards: -1 | 1): string {
  return (degrees + outwards * 1e-9).toFixed(9)
}

/** The whole filtered result, hosts with no sample included, gathered on a grid. */
export async function readClusters(
  db: Kysely<Tables>,
  { query: { zoom, view, ...filter }, viewer }: { query: MapQuery; viewer: Viewer },
): Promise<MapData> {
  const cell = sql.lit((360 / 2 ** zoom) * (CELL_PIXELS / 256))
  const result = narrowsTests(filter)
    ? sql`coalesce((select t.result from record_tests t where t.seq = r.seq and ${testedFor(filter)}), 'sem_teste')`
    : sql`r.result`
  const having = (outcome: Outcome) => countWhere(sql`${result} = ${outcome}`).as(outcome)
  const rows = await filteredRecords(db, filter, viewer, 'all')
    .where((eb) =>
      eb.or([eb('r.latitude', 'is', null), eb.and(filterConditions({ bbox: view }, viewer, 'all'))]),
    )
    .select([
      sql<number>`count(*)`.as('count'),
      sql<number | null>`avg(r.latitude)`.as('latitude'),
      sql<number>`avg(r.longitude)`.as('longitude'),
      sql<number>`min(r.latitude)`.as('south'),
      sql<number>`min(r.longitude)`.as('west'),
      sql<number>`max(r.latitude)`.as('north'),
      sql<number>`max(r.longitude)`.as('east'),
      sql<number>`sum(r.approximate)`.as('approximate'),
      countWhere(sql`r.progress = 0`).as('unsampled'),
      having('positivo'),
      having('inconclusivo'),
      having('negativo'),
      having('sem_teste'),
    ])
    .groupBy([sql`floor(r.latitude / ${cell})`, sql`floor(r.longitude / ${cell})`])
    .orderBy(sql`count(*)`, 'desc')
    .limit(MAX_CLUSTERS + 1)
    .execute()

  const data: MapData = { clusters: [], unplaced: 0, truncated: rows.length > MAX_CLUSTERS }
  for (const row of rows.slice(0, MAX_CLUSTERS)) {
    const { latitude, longitude, south, west, north, east, count, approximate, unsampled, ...results } = row
    if (latitude === null) {
      data.unplaced = count
      continue
    }
    const bbox = [edge(south, -1), edge(west, -1), edge(north, 1), edge(east, 1)].join(',')
    data.clusters.push({ latitude, longitude, bbox, count, results, approximate, unsampled })
  }
  return data
}
