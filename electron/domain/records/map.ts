import { z } from 'zod'
import { recordFilterSchema } from './filter.ts'
import { OUTCOMES } from './status.ts'

export const MAX_ZOOM = 14

const CLUSTER_PIXELS = 60

/** The side of the squares that gather a map's records. A web map's world is 256 pixels wide at zoom 0. */
export function clusterDegrees(zoom: number): number {
  return (360 / 2 ** zoom) * (CLUSTER_PIXELS / 256)
}

/** A `view` of whole squares around these edges: no cluster is then cut in two, and the tallies answer for all of them. */
export function viewAround(zoom: number, edges: Record<'south' | 'west' | 'north' | 'east', number>): string {
  const side = clusterDegrees(zoom)
  const lower = [edges.south, edges.west].map((degrees) => Math.floor(degrees / side) * side)
  const upper = [edges.north, edges.east].map((degrees) => Math.ceil(degrees / side) * side)
  return [...lower, ...upper].join(',')
}

export const mapQuerySchema = recordFilterSchema.extend({
  /** A web map's zoom level, which sets the size of a cluster. */
  zoom: z.coerce.number<number>().int().min(0).max(MAX_ZOOM).default(4),
  /** The part of the world on screen, as `bbox` is written. */
  view: recordFilterSchema.shape.bbox,
})

export type MapQuery = z.infer<typeof mapQuerySchema>

export const clusterSchema = z.object({
  latitude: z.number(),
  longitude: z.number(),
  /** As the filter's `bbox`, it selects this cluster's records and no others. */
  bbox: z.string(),
  count: z.number(),
  results: z.record(z.enum(OUTCOMES), z.number()),
  /** How many stand at their municipality, for want of coordinates. */
  approximate: z.number(),
  /** How many are hosts with no sample. */
  unsampled: z.number(),
})

export type Cluster = z.infer<typeof clusterSchema>

export const mapSchema = z.object({
  clusters: z.array(clusterSchema),
  /** How many have neither coordinates nor a municipality with a known point. */
  unplaced: z.number(),
  /** True when the smallest clusters were left out; ask for a smaller view. */
  truncated: z.boolean(),
})

export type MapData = z.infer<typeof mapSchema>
