/** A proportion from 0 to 1, with its 95% interval. */
export interface Estimate {
  estimate: number
  low: number
  high: number
}

/** `positive` of `count` pools, each of `size` animals. An animal that was tested alone is a pool of one. */
export interface PoolGroup {
  size: number
  count: number
  positive: number
}

const Z = 1.959963984540054

/** Wilson's interval, with no continuity correction. Null when nothing was tested. */
export function wilson(positive: number, tested: number): Estimate | null {
  if (tested === 0) return null
  const centre = positive + Z ** 2 / 2
  const reach = Z * Math.sqrt((positive * (tested - positive)) / tested + Z ** 2 / 4)
  return {
    estimate: positive / tested,
    low: positive === 0 ? 0 : (centre - reach) / (tested + Z ** 2),
    high: positive === tested ? 1 : (centre + reach) / (tested + Z ** 2),
  }
}

/** The slope of the log-likelihood at `p`, in standard errors. It falls from +∞ to −∞, and is 0 at the estimate. */
function score(groups: readonly PoolGroup[], p: number): number {
  let slope = 0
  let information = 0
  for (const { size, count, positive } of groups) {
    const logOfNegative = size * Math.log1p(-p)
    const chanceOfPositive = -Math.expm1(logOfNegative)
    slope += size * (positive / chanceOfPositive - count)
    information += (count * size ** 2 * Math.exp(logOfNegative)) / chanceOfPositive
  }
  // Both lack a factor of 1 / (1 − p), which cancels.
  return slope / Math.sqrt(information)
}

/** By halving, where between `from` and `to` the score is `wanted`. */
function solve(groups: readonly PoolGroup[], wanted: number, from: number, to: number): number {
  for (let step = 0; step < 60; step++) {
    const middle = (from + to) / 2
    if (score(groups, middle) > wanted) from = middle
    else to = middle
  }
  return (from + to) / 2
}

/**
 * The maximum-likelihood proportion of positive animals, with its score interval. Null when every pool is positive:
 * any high proportion would explain that. For pools of one it is Wilson's.
 */
export function pooledEstimate(given: readonly PoolGroup[]): Estimate | null {
  const groups = given.filter(({ count }) => count > 0)
  const sum = (part: 'count' | 'positive') => groups.reduce((total, group) => total + group[part], 0)
  if (groups.every(({ size }) => size === 1)) return wilson(sum('positive'), sum('count'))
  if (sum('positive') === sum('count')) return null
  const estimate = sum('positive') === 0 ? 0 : solve(groups, 0, 0, 1)
  return {
    estimate,
    low: estimate === 0 ? 0 : solve(groups, Z, 0, estimate),
    high: solve(groups, -Z, estimate, 1),
  }
}
