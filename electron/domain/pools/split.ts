/** Pools of `size`, in order. A last tube by itself is no pool, so eleven tubes by five are 5, 4 and 2. */
export function splitIntoPools<T>(tubes: readonly T[], size: number): T[][] {
  const pools = Array.from({ length: Math.ceil(tubes.length / size) }, (_, at) =>
    tubes.slice(at * size, (at + 1) * size),
  )
  const [previous, last] = [pools.at(-2), pools.at(-1)]
  if (previous && last?.length === 1 && size > 2) last.unshift(...previous.splice(-1))
  return pools
}
