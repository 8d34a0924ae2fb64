/*
 * A workbook's row has no UUID, so only its values tell that it is a test which came another way: "tube 1, Lyssavirus,
 * positive" is the reply's "tube 1, Lyssavirus, PCR, 10/04/2024, positive".
 */
import { compareKeys } from '../catalogue/compare-keys.ts'
import type { LooseValues } from '../catalogue/entities.ts'

/** `tube` is null for a test of the sample as a whole. */
export interface Described {
  sample: unknown
  tube: unknown
  values: LooseValues
}

const KEY = ['tube', 'patogeno_scientific_name', 'diagnostic_technique', 'event_date', 'run', 'gene']

/** Lower is more alike. A correction changes the result or the date: what changes both is another test. */
function distance(first: Described, second: Described): number | null {
  const [a, b] = [first.values, second.values]
  const { different, onlyFirst, onlySecond } = compareKeys(
    { ...a, tube: first.tube },
    { ...b, tube: second.tube },
    KEY,
  )
  const blanks = onlyFirst.length + onlySecond.length
  const agree = a.sample_attribute === b.sample_attribute
  if (different.length > 0) return agree && different.join() === 'event_date' ? 20 + blanks : null
  // A pool's result corrects no test of the tube itself.
  return agree ? blanks : a.pool_code || b.pool_code ? null : 10 + blanks
}

/** Pairs each new test with at most one known test, the most alike first. */
export function pairTests<N extends Described, K extends Described>(
  fresh: readonly N[],
  known: readonly K[],
  mayBe: (fresh: N, known: K) => boolean,
): Map<N, K> {
  const ofSample = Map.groupBy(known, ({ sample }) => sample)
  const pairs = fresh.flatMap((one) =>
    (ofSample.get(one.sample) ?? []).flatMap((other) => {
      const apart = mayBe(one, other) ? distance(one, other) : null
      return apart === null ? [] : { one, other, apart }
    }),
  )
  const [paired, taken] = [new Map<N, K>(), new Set<K>()]
  for (const { one, other } of pairs.sort((a, b) => a.apart - b.apart)) {
    if (paired.has(one) || taken.has(other)) continue
    paired.set(one, other)
    taken.add(other)
  }
  return paired
}
