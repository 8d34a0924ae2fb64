import { expect, test } from 'vitest'
import { crashRounds } from '../../support/crash-rounds.ts'
import { scratchFolder } from '../../support/scratch.ts'

test('kill -9 during writes loses no acknowledged write and leaves a sound database', async () => {
  expect(await crashRounds(scratchFolder(), 4)).toBeGreaterThanOrEqual(4)
}, 180_000)
