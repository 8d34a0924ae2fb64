import type { Pool } from './schemas.ts'

/** The plates that these pools' waiting tubes go on. A plate has one assay, so there is one for each assay that found a positive. */
export function retestPlates(pools: readonly Pick<Pool, 'tests'>[]) {
  const waiting = pools.flatMap(({ tests }) => tests).filter(({ retest }) => retest.length > 0)
  const plates = Map.groupBy(waiting, (test) => test.assay?.uuid ?? `${test.pathogen} ${test.technique}`)
  return Array.from(plates, ([key, tests]) => ({
    key,
    assay: tests[0]?.assay ?? null,
    pathogens: [...new Set(tests.map(({ pathogen }) => pathogen))],
    tubes: [...new Set(tests.flatMap(({ retest }) => retest))],
  }))
}
