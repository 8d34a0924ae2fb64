import { placeKey } from '../catalogue/identifiers.ts'
import type { Box } from '../tubes/schemas.ts'

export interface Occupancy {
  name: string
  boxes: Box[]
  used: number
  positions: number
}

export function roomIn({ rows, columns, used }: Box): number {
  return rows * columns - used
}

/** The boxes by freezer, or those of one freezer by rack, in the order given. */
export function occupancyBy(part: 'freezer' | 'rack', boxes: readonly Box[]): Occupancy[] {
  return [...Map.groupBy(boxes, (box) => placeKey(box[part])).values()].map((group) => ({
    name: group[0]?.[part] ?? '',
    boxes: group,
    used: group.reduce((sum, { used }) => sum + used, 0),
    positions: group.reduce((sum, { rows, columns }) => sum + rows * columns, 0),
  }))
}
