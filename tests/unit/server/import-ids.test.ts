import { expect, test } from 'vitest'
import { ascendingUuids, uuidSeed } from '../../../electron/server/exchange/imports/write/ids.ts'

const NOW = Date.UTC(2024, 2, 5)
const COUNT = 9000

const uuidsOf = (seed) => Array.from({ length: COUNT }, ascendingUuids(NOW, seed))

test('a seed gives the same ascending UUIDs in any thread, each with its own random end', () => {
  const seed = uuidSeed(COUNT)
  const uuids = uuidsOf(seed)
  expect(uuidsOf(structuredClone(seed))).toEqual(uuids)
  expect(uuids.toSorted()).toEqual(uuids)
  expect(
    uuids.filter((uuid) => !/^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-8[0-9a-f]{3}-[0-9a-f]{12}$/.test(uuid)),
  ).toEqual([])
  const ends = [...uuids, ...uuidsOf(uuidSeed(COUNT))].map((uuid) => uuid.slice(-12))
  expect(new Set(ends).size).toBeGreaterThan(2 * COUNT - 2)
})

test('a seed that is used up gives no short UUID', () => {
  const next = ascendingUuids(NOW, uuidSeed(1))
  expect(next()).toHaveLength(36)
  expect(next).toThrow('no more UUIDs')
})
