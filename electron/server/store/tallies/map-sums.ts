import { sql } from 'kysely'
import { clusterDegrees } from '../../../domain/records/map.ts'
import { OUTCOMES } from '../../../domain/records/status.ts'
import { columnsOfObjects } from '../../platform/db/columns.ts'
import type { Tx } from '../../platform/db/store.ts'
import { slices } from '../rows/look-up.ts'
import type { Counted } from './counted.ts'
import type { MapTallyRow } from './tables.ts'

/** Up to this zoom, a cluster is made of whole cells. They are about 18 km across. */
export const CELL_ZOOM = 9
const CELL_DEGREES = clusterDegrees(CELL_ZOOM)
const CELLS_ACROSS = 4096
export const STEPS_PER_DEGREE = 1e7

export const MAP_COUNTS = ['approximate', 'unsampled', ...OUTCOMES] as const

const ADDED = `on conflict (cell, owner_id) do update set ${[
  ...['n', 'latitudes', 'longitudes', ...MAP_COUNTS].map(
    (sum) => `${sum} = map_tallies.${sum} + excluded.${sum}`,
  ),
  ...Object.entries({ south: '<', west: '<', north: '>', east: '>' }).map(
    ([edge, beyond]) =>
      `${edge} = case when excluded.${edge} ${beyond} map_tallies.${edge} then excluded.${edge} else map_tallies.${edge} end`,
  ),
].join(', ')}`

/** 0 is nowhere. The many rows that stand at their municipality are a cell apart, which is usually a single point. */
export function mapCell(latitude: number | null, longitude: number | null, approximate: number): number {
  if (latitude === null || longitude === null) return 0
  const along = (degrees: number) => Math.floor(degrees / CELL_DEGREES) + CELLS_ACROSS / 2
  return 2 * (along(latitude) * CELLS_ACROSS + along(longitude)) + approximate
}

function emptyCell({ map_cell: cell, owner_id, latitude, longitude }: Counted['row']): MapTallyRow {
  return {
    cell,
    owner_id,
    n: 0,
    approximate: 0,
    unsampled: 0,
    positivo: 0,
    inconclusivo: 0,
    negativo: 0,
    sem_teste: 0,
    latitudes: 0,
    longitudes: 0,
    south: latitude,
    west: longitude,
    north: latitude,
    east: longitude,
  }
}

/** What a write adds to each row of `map_tallies`, or takes from it. */
export class MapSums {
  readonly #cells = new Map<string, MapTallyRow>()
  /** The cell of each point that was taken away and not put back. */
  readonly #vacated = new Map<string, number>()

  add({ row }: Counted, sign: number): void {
    const { latitude, longitude } = row
    const key = `${row.map_cell} ${row.owner_id}`
    let cell = this.#cells.get(key)
    if (!cell) this.#cells.set(key, (cell = emptyCell(row)))
    cell.n += sign
    cell[row.result] += sign
    cell.approximate += sign * row.approximate
    if (row.progress === 0) cell.unsampled += sign
    if (sign < 0) this.#vacated.set(`${key} ${latitude} ${longitude}`, row.map_cell)
    else if (this.#vacated.size > 0) this.#vacated.delete(`${key} ${latitude} ${longitude}`)
    if (latitude === null || longitude === null) return
    cell.latitudes += sign * Math.round(latitude * STEPS_PER_DEGREE)
    cell.longitudes += sign * Math.round(longitude * STEPS_PER_DEGREE)
    cell.south = Math.min(cell.south ?? latitude, latitude)
    cell.west = Math.min(cell.west ?? longitude, longitude)
    cell.north = Math.max(cell.north ?? latitude, latitude)
    cell.east = Math.max(cell.east ?? longitude, longitude)
  }

  /** Call it once `records` holds the new rows: an edge cannot be subtracted, and is found again among them. */
  async write(tx: Tx, round: number): Promise<void> {
    if (this.#cells.size === 0) return
    await tx.insertColumns('map_tallies', columnsOfObjects([...this.#cells.values()]), ADDED)
    for (const cells of slices([...new Set(this.#vacated.values())])) {
      await tx.db.deleteFrom('map_tallies').where('cell', 'in', cells).where('n', '=', 0).execute()
      await sql`update map_tallies set (south, west, north, east) = (
          select min(latitude), min(longitude), max(latitude), max(longitude) from records r
          where r.map_cell = map_tallies.cell and r.owner_id = map_tallies.owner_id and r.tally_round = ${round})
        where cell in (${sql.join(cells)}) and (south < north or west < east)`.execute(tx.db)
    }
  }
}
