import type { Kysely } from 'kysely'
import { type Grid, ROW_LETTERS } from '../../../domain/tubes/grid.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Cell } from '../../platform/db/store.ts'
import { rowsWhere } from '../rows/look-up.ts'

/** By box key. A box that only tubes name has no grid yet, and takes any position. */
export async function declaredGrids(db: Kysely<Tables>, keys: Iterable<Cell>): Promise<Map<string, Grid>> {
  const boxes = await rowsWhere(db, 'boxes', 'box_key', keys)
  return new Map(
    boxes.map((box) => [
      String(box.box_key),
      { rows: Number(box.row_count), columns: Number(box.column_count) },
    ]),
  )
}

/** Why a box with this grid cannot take the tube; null where it can. */
export function outsideGrid(grid: Grid | undefined, tube: Record<string, unknown>): string | null {
  const position = tube.box_position
  if (!grid || typeof position !== 'string') return null
  if (ROW_LETTERS.indexOf(position.charAt(0)) < grid.rows && Number(position.slice(1)) <= grid.columns)
    return null
  const last = `${ROW_LETTERS.charAt(grid.rows - 1)}${grid.columns}`
  return `A caixa ${String(tube.box)} não tem a posição ${position}: ela vai de A1 a ${last}. Corrija a posição, ou aumente a caixa em Armazenamento.`
}
