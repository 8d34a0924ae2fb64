import { expect, test } from 'vitest'
import {
  LABEL_PRESETS,
  labelLayoutSchema,
  paginate,
  sheetOf,
} from '../../../electron/domain/labels/layout.ts'
import { nextFreePosition } from '../../../electron/domain/tubes/grid.ts'

test('a box fills after its last tube, then its gaps, until it is full', () => {
  const grid = { rows: 2, columns: 2 }
  const next = (taken, after?) => nextFreePosition(grid, new Set(taken), after)
  expect([
    next([]),
    next(['A2']),
    next(['A1', 'B2']),
    next(['A1', 'B2'], 'A1'),
    next(['A1', 'A2', 'B1', 'B2']),
  ]).toEqual(['A1', 'B1', 'A2', 'A2', null])
})

test('the A4 presets hold as many labels as their names say', () => {
  expect(
    [LABEL_PRESETS.a4Small, LABEL_PRESETS.a4Large].map((preset) => sheetOf(preset).slots.length),
  ).toEqual([65, 33])
})

test('used labels are skipped, and copies stay together across sheets', () => {
  const pages = paginate(['a', 'b'], { ...LABEL_PRESETS.a4Large, skip: 30, copies: 2 })
  expect([pages[0].slice(29), pages[1]]).toEqual([[null, 'a', 'a', 'b'], ['b']])
})

test('a size too small to print is refused before it reaches the printer', () => {
  expect(
    labelLayoutSchema.safeParse({ width: 30, height: 2, paper: 'roll', skip: 0, copies: 1 }).error.issues[0]
      .message,
  ).toBe('Altura: de 10 a 100 mm.')
})
