import { describe, expect, test } from 'vitest'
import { detectionByName } from '../../electron/domain/diagnoses/detection.ts'
import { pooledCell } from '../../electron/domain/statistics/cell.ts'
import { pooledEstimate, wilson } from '../../electron/domain/statistics/estimate.ts'

function expectDigits(actual, expected) {
  if (expected === 0 || expected === 1) expect(actual).toBe(expected)
  else expect(actual / expected).toBeCloseTo(1, 5)
}

// From R's prop.test, with no continuity correction. The first four are Newcombe's (1998).
test.each([
  [81, 263, 0.25528852, 0.36620958],
  [15, 148, 0.0623864, 0.16048724],
  [0, 20, 0, 0.16112516],
  [1, 29, 0.0061132143, 0.17175522],
  [29, 29, 0.8830302, 1],
  [3, 100000, 0.000010202759, 0.000088208049],
])("Wilson's interval of %i in %i", (positive, tested, low, high) => {
  const found = wilson(positive, tested)
  expect(found.estimate).toBe(positive / tested)
  expectDigits(found.low, low)
  expectDigits(found.high, high)
})

const groups = (x, m, n) => x.map((positive, at) => ({ positive, size: m[at], count: n[at] }))

// From CDC's PooledInfRate 1.6.
test.each([
  [[1, 0, 0, 0], [50, 25, 10, 5], [1, 1, 1, 1], 0.01608779, 0.002209914, 0.06636995],
  [[1, 1, 0, 0], [100, 50, 25, 10], [5, 8, 2, 3], 0.002213138, 0.0005861016, 0.007304301],
  [[3], [7], [24], 0.01889512, 0.006324949, 0.05163624],
  [[2, 1, 3], [1, 3, 5], [20, 4, 12], 0.07099741, 0.03242169, 0.1410601],
  [[15], [1], [148], 0.1013514, 0.0623864, 0.1604872],
])('the estimate from %j positive pools of sizes %j', (x, m, n, estimate, low, high) => {
  const found = pooledEstimate(groups(x, m, n))
  expectDigits(found.estimate, estimate)
  expectDigits(found.low, low)
  expectDigits(found.high, high)
})

test('there is no estimate where nothing was tested, or every pool is positive', () => {
  expect(wilson(0, 0)).toBeNull()
  expect(pooledEstimate(groups([2, 3], [5, 10], [2, 3]))).toBeNull()
})

describe('a cell with an unresolved pool', () => {
  const NEGATIVE = { positive: 0, tested: 1, inconclusive: 0 }
  const pool = (members, more = {}) => ({
    unresolved: true,
    whole: true,
    size: members.length,
    members: new Set(members),
    records: [],
    ...more,
  })
  const negatives = (names) => new Map([...names].map((name) => [name, NEGATIVE]))
  const TEN_NEGATIVES = { ...NEGATIVE, tested: 10 }

  test('counts the pool in place of the members that were retested', () => {
    expect(pooledCell(TEN_NEGATIVES, [pool('abc')], negatives('ab'))).toMatchObject({
      positive: 0,
      tested: 11,
      ...pooledEstimate(groups([0, 1], [1, 3], [8, 1])),
    })
  })

  test('counts once the same animals pooled for two targets, and a pool that a smaller one explains', () => {
    const cell = pooledCell(
      TEN_NEGATIVES,
      [pool('abcd'), pool('ab'), pool('ab'), pool('cd', { unresolved: false })],
      negatives('cd'),
    )
    expect(cell).toMatchObject({
      ...pooledEstimate(groups([0, 1], [1, 2], [8, 2])),
      pools: { unresolved: 1 },
    })
  })

  test('is not estimable when positive pools cross, since one animal may be behind both', () => {
    expect(pooledCell(TEN_NEGATIVES, [pool('abc'), pool('cde')], new Map())).toMatchObject({
      estimate: null,
      not_estimable: 'pools_overlap',
    })
  })
})

test("a technique's name suggests whether it is serology", () => {
  for (const code of ['Sorológico', 'elisa_igg', 'prnt90', 'soroneutralizacao', 'rifi', 'mat'])
    expect(detectionByName(code), code).toBe('serology')
  for (const code of [
    'Molecular (PCR)',
    'elisa_de_antigeno',
    'imunofluorescencia_direta',
    'pcr_em_soro',
    'hematologico',
    '',
  ])
    expect(detectionByName(code), code).toBe('direct')
})
