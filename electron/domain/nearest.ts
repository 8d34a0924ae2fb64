import { fold } from './text.ts'

export interface NearestOptions {
  /** How many names to return at most. Default 3. */
  limit?: number
  /** The most typing slips that still count as near. Default: one for every four letters, from 1 to 4. */
  maxDistance?: number
}

/**
 * How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`.
 * Gives up with `max + 1` as soon as the answer is known to be over `max`.
 */
export function editDistance(a: string, b: string, max = Math.max(a.length, b.length)): number {
  if (Math.abs(a.length - b.length) > max) return max + 1
  let older: number[] = []
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column)
  for (let row = 1; row <= a.length; row++) {
    const current = [row]
    let best = row
    for (let column = 1; column <= b.length; column++) {
      let cost = Math.min(
        (previous[column] ?? 0) + 1,
        (current[column - 1] ?? 0) + 1,
        (previous[column - 1] ?? 0) + (a[row - 1] === b[column - 1] ? 0 : 1),
      )
      if (row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1]) {
        cost = Math.min(cost, (older[column - 2] ?? 0) + 1)
      }
      current.push(cost)
      if (cost < best) best = cost
    }
    if (best > max) return max + 1
    older = previous
    previous = current
  }
  return Math.min(previous[b.length] ?? 0, max + 1)
}

/** A look-up of near misses among `names`, closest first, whatever the case and accents. Keep it for repeated use. */
export function nearestAmong(names: Iterable<string>): (text: string, options?: NearestOptions) => string[] {
  const distinct = new Set(names)
  let candidates: { name: string; key: string }[] | undefined
  return (text, options = {}) => {
    candidates ??= Array.from(distinct, (name) => ({ name, key: fold(name) }))
    const key = fold(text)
    if (key === '') return []
    const { limit = 3, maxDistance = Math.min(4, Math.max(1, Math.floor(key.length / 4))) } = options
    const near: { name: string; distance: number }[] = []
    for (const candidate of candidates) {
      const distance = editDistance(key, candidate.key, maxDistance)
      if (distance <= maxDistance) near.push({ name: candidate.name, distance })
    }
    return near
      .sort((a, b) => a.distance - b.distance)
      .slice(0, limit)
      .map(({ name }) => name)
  }
}

/** `nearestAmong` for a single look-up. */
export function nearest(text: string, names: Iterable<string>, options?: NearestOptions): string[] {
  return nearestAmong(names)(text, options)
}

/** ' Você quis dizer "A", "B" ou "C"?', ready to follow a sentence; empty when there is nothing to suggest. */
export function didYouMean(names: readonly string[]): string {
  const quoted = names.map((name) => `"${name}"`)
  const last = quoted.pop()
  if (last === undefined) return ''
  return ` Você quis dizer ${quoted.length > 0 ? `${quoted.join(', ')} ou ` : ''}${last}?`
}
