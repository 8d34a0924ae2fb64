import { z } from 'zod'
import { MAX_SELECTION } from '../records/filter.ts'
import { type Estimate, pooledEstimate, type PoolGroup, wilson } from './estimate.ts'

/** A cell with fewer tested than this is marked. */
export const SMALL_CELL = 30

export const NOT_ESTIMABLE = ['pool_spans_cells', 'pools_overlap', 'all_pools_positive'] as const

export type NotEstimable = (typeof NOT_ESTIMABLE)[number]

const proportion = z.number().nullable()

export const cellSchema = z.object({
  positive: z.number().describe('Known to be positive. No unresolved pool is among them'),
  tested: z.number().describe('With a positive or negative result, or in an unresolved pool'),
  inconclusive: z.number(),
  estimate: proportion,
  low: proportion,
  high: proportion,
  small: z.boolean(),
  not_estimable: z.enum(NOT_ESTIMABLE).optional(),
  pools: z
    .object({ unresolved: z.number(), records: z.array(z.number()) })
    .optional()
    .describe(
      'The unresolved positive pools, and the ids of their records. The estimate is then the pooled one',
    ),
})

export type Cell = z.infer<typeof cellSchema>
export type Counts = Pick<Cell, 'positive' | 'tested' | 'inconclusive'>

export const NO_COUNTS: Counts = { positive: 0, tested: 0, inconclusive: 0 }

function estimated({ positive, tested, inconclusive }: Counts, estimate: Estimate | null): Cell {
  const none = { estimate: null, low: null, high: null }
  return { positive, tested, inconclusive, ...(estimate ?? none), small: tested < SMALL_CELL }
}

export function plainCell(counts: Counts): Cell {
  return estimated(counts, wilson(counts.positive, counts.tested))
}

/** What a cell holds of one pool's test. */
export interface PoolInCell {
  unresolved: boolean
  /** In animals. For a negative pool, those of this cell alone. */
  size: number
  /** Whether all of its tubes are in this cell. */
  whole: boolean
  /** Whatever the cell counts once: animals, or a record's tests for the pool's pathogen and technique. */
  members: ReadonlySet<string>
  records: readonly number[]
}

/**
 * Of positive pools that share members, the smallest: it explains those that contain it, such as the same pool read
 * for a second target. Null where two only cross, since one animal may then be behind both.
 */
function independent(pools: readonly PoolInCell[]): PoolInCell[] | null {
  const takenBy = new Map<string, PoolInCell>()
  for (const pool of pools.toSorted((a, b) => a.members.size - b.members.size)) {
    const met = [...new Set([...pool.members].flatMap((member) => takenBy.get(member) ?? []))]
    if (met.length === 0) for (const member of pool.members) takenBy.set(member, pool)
    else if (!met.some(({ members }) => [...members].every((member) => pool.members.has(member)))) return null
  }
  return [...new Set(takenBy.values())]
}

/**
 * A cell in which some positive pool is unresolved. `counts` are of its stored results, and `own` has what each member
 * of a pool adds to them. A pool is counted in place of its members, so with 30 negative bats, of which 10 were pooled
 * in fives, and a positive pool of 5, the estimate is from 20 pools of one and 3 pools of five.
 */
export function pooledCell(
  counts: Counts,
  pools: readonly PoolInCell[],
  own: ReadonlyMap<string, Counts>,
): Cell {
  const unresolved = pools.filter((pool) => pool.unresolved)
  const of = (member: string) => own.get(member) ?? NO_COUNTS
  const shown = { ...counts }
  for (const member of new Set(unresolved.flatMap(({ members }) => [...members]))) {
    if (of(member).tested > 0) continue
    shown.tested += 1
    shown.inconclusive -= of(member).inconclusive
  }
  const records = [...new Set(unresolved.flatMap((pool) => pool.records))].slice(0, MAX_SELECTION)
  function cell(estimate: Estimate | null, reason: NotEstimable, count = unresolved.length): Cell {
    return {
      ...estimated(shown, estimate),
      ...(!estimate && { not_estimable: reason }),
      pools: { unresolved: count, records },
    }
  }

  if (unresolved.some(({ whole }) => !whole)) return cell(null, 'pool_spans_cells')
  const positives = independent(unresolved)
  if (!positives) return cell(null, 'pools_overlap')

  const alone: PoolGroup = { size: 1, count: counts.tested, positive: counts.positive }
  const groups = new Map([[1, alone]])
  function add(size: number, positive: number): void {
    const group = groups.get(size) ?? { size, count: 0, positive: 0 }
    group.count += 1
    group.positive += positive
    groups.set(size, group)
  }
  const taken = new Set<string>()
  for (const { size, members } of positives) {
    for (const member of members) {
      taken.add(member)
      alone.count -= of(member).tested
      alone.positive -= of(member).positive
    }
    add(size, 1)
  }
  for (const { size, members } of pools.filter((pool) => !pool.unresolved)) {
    // One that another test found positive counts by itself.
    const free = [...members].filter((it) => !taken.has(it) && of(it).tested > 0 && of(it).positive === 0)
    if (free.length === 0) continue
    for (const member of free) {
      taken.add(member)
      // A pool that was read for two genes gave each member two tests.
      alone.count -= of(member).tested
    }
    add(Math.min(size, free.length), 0)
  }
  return cell(pooledEstimate([...groups.values()]), 'all_pools_positive', positives.length)
}
