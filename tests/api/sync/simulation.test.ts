import { expect, test } from 'vitest'
import { DIALECT } from '../../support/server.ts'
import { simulate } from '../../support/sync-simulation.ts'

test.each(DIALECT === 'postgres' ? [4] : [1, 2])(
  'a lab and three laptops agree and lose nothing, with seed %i',
  async (seed) => {
    const counts = await simulate(seed, { dialect: DIALECT })
    expect(Math.min(counts.changes, counts.restores, counts.disputes)).toBeGreaterThan(0)
  },
)
