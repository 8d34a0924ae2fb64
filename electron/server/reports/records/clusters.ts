import { type Kysely, sql } from 'kysely'
import { clusterDegrees, type MapData, type MapQuery } from '../../../domain/records/map.ts'
import { type Outcome, OUTCOMES } from '../../../domain/records/status.ts'
import type { Tables } from '../../platform/db/tables.ts'
import {
  chosenOwners,
  filterConditions,
  filteredRecords,
  narrowsTests,
  testedFor,
  type Viewer,
} from '../../store/list/filter.ts'
import { isTallied } from '../../store/list/version.ts'
import { CELL_ZOOM, MAP_COUNTS, STEPS_PER_DEGREE } from '../../store/tallies/map-sums.ts'
import { countWhere } from './totals.ts'

const MAX_CLUSTERS = 3000

interface Question {
  query: MapQuery
  viewer: Viewer
}

type Square = Record<
  (typeof MAP_COUNTS)[number] | 'count' | 'longitude' | 'south' | 'west' | 'north' | 'east',
  number
> & {
  latitude: number | null
}

/** Which squares are left out must not depend on how they were found. */
const LARGEST_FIRST = sql`count desc, south, west`

/** Without an exponent, which `bbox` does not take, and never inwards. */
function edge(degrees: number, outwards: -1 | 1): string {
  return (degrees + outwards * 1e-9).toFixed(9)
}

function present(rows: readonly Square[]): MapData {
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

export async function scanClusters(
  db: Kysely<Tables>,
  { query: { zoom, view, ...filter }, viewer }: Question,
): Promise<MapData> {
  const cell = sql.lit(clusterDegrees(zoom))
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
    .orderBy(LARGEST_FIRST)
    .limit(MAX_CLUSTERS + 1)
    .execute()
  return present(rows)
}

/** A tallied cell answers for its records where they are all in view and in one square. Those of any other are read. */
async function talliedClusters(db: Kysely<Tables>, { query, viewer }: Question): Promise<MapData> {
  const square = (column: string) => sql`floor(${sql.ref(column)} / ${sql.lit(clusterDegrees(query.zoom))})`
  const [south, west, north, east] = query.view?.split(',').map(Number) ?? [-90, -180, 90, 180]
  const chosen = chosenOwners(query, viewer)
  const touched = sql`north >= ${south} and east >= ${west} and south <= ${north} and west <= ${east}`
  const whole = sql`south >= ${south} and west >= ${west} and north <= ${north} and east <= ${east}
    and ${square('south')} = ${square('north')} and ${square('west')} = ${square('east')}`
  const split = sql<{
    cell: number
  }>`select distinct cell from map_tallies r where ${chosen} and ${touched} and not (${whole})`
  const cells = query.view || query.zoom > CELL_ZOOM ? (await split.execute(db)).rows : []
  // There may be more of them than a statement takes parameters. No cell is -1.
  const splitCells = sql.raw([-1, ...cells.map(({ cell }) => cell)].join())

  const ofOutcomes = OUTCOMES.map((outcome) => sql`case r.result when ${sql.lit(outcome)} then 1 else 0 end`)
  const sums = MAP_COUNTS.map((name) => sql`sum(${sql.ref(name)}) as ${sql.ref(name)}`)
  const steps = sql.lit(STEPS_PER_DEGREE)
  // Rounding must not move a lone point.
  const mean = (sum: string, edge: string, opposite: string) => sql`
    case when min(${sql.ref(edge)}) < max(${sql.ref(opposite)}) then sum(${sql.ref(sum)}) * 1.0 / sum(n) / ${steps}
    else min(${sql.ref(edge)}) end`
  // The `is true` keeps the index of owners out of the plan.
  const { rows } = await sql<Square>`
    with parts as (
      select n, latitudes, longitudes, south, west, north, east, ${sql.join(MAP_COUNTS.map(sql.ref))}
      from map_tallies r where ${chosen} and (cell = 0 or (${touched})) and cell not in (${splitCells})
      union all
      select 1, r.latitude * ${steps}, r.longitude * ${steps}, r.latitude, r.longitude, r.latitude, r.longitude,
        r.approximate, case r.progress when 0 then 1 else 0 end, ${sql.join(ofOutcomes)}
      from records r where r.map_cell in (${splitCells}) and (${chosen}) is true
        and r.latitude between ${south} and ${north} and r.longitude between ${west} and ${east}
    )
    select sum(n) as count, ${mean('latitudes', 'south', 'north')} as latitude,
      ${mean('longitudes', 'west', 'east')} as longitude,
      min(south) as south, min(west) as west, max(north) as north, max(east) as east, ${sql.join(sums)}
    from parts group by ${square('parts.south')}, ${square('parts.west')}
    order by ${LARGEST_FIRST} limit ${MAX_CLUSTERS + 1}`.execute(db)
  return present(rows)
}

/** The whole filtered result, hosts with no sample included, gathered on a grid. */
export async function readClusters(db: Kysely<Tables>, question: Question): Promise<MapData> {
  return (await isTallied(db, question.query)) ? talliedClusters(db, question) : scanClusters(db, question)
}
