import { expect, test } from 'vitest'
import {
  drawingArea,
  LABEL_PRESETS,
  labelLayoutSchema,
  paginate,
  sheetOf,
} from '../../../electron/domain/labels/layout.ts'
import { setupFor, withSetup } from '../../../electron/domain/labels/printers.ts'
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

test('an offset moves a sheet, and on a roll keeps the drawing on the page and large enough to scan', () => {
  const layout = (preset, x, y) => ({ ...LABEL_PRESETS[preset], skip: 0, copies: 1, offset: { x, y } })
  const refusal = (...args) => labelLayoutSchema.safeParse(layout(...args)).error?.issues[0].message
  expect(drawingArea(layout('a4Small', -2, 1))).toEqual({ x: -2, y: 1, width: 38.1, height: 21.2 })
  expect(drawingArea(layout('cryotube', 2, -1))).toEqual({ x: 2, y: 0, width: 31, height: 12 })
  expect(refusal('cryotube', -4, 3)).toBeUndefined()
  expect(refusal('cryotube', 0, -3.5)).toBe('Neste tamanho, até 3 mm. Para mais, calibre a impressora.')
  expect(refusal('a4Small', 4.5, 0)).toBe('Ajuste: de -4 a 4 mm.')
})

test('rolls and sheets each remember their printer, and each printer its offset', () => {
  const zebra = { paper: 'roll', printer: 'Zebra', offset: { x: 1, y: 0 } }
  const laser = { paper: 'a4', printer: 'Laser', offset: { x: 0, y: -2 } }
  const argox = setupFor([zebra, laser], 'roll', 'Argox')
  const setups = [zebra, laser, argox, argox].reduce(withSetup, [])
  expect(setups).toHaveLength(3)
  expect(setupFor(setups, 'roll')).toEqual({ paper: 'roll', printer: 'Argox', offset: { x: 0, y: 0 } })
  expect([setupFor(setups, 'roll', 'Zebra'), setupFor(setups, 'a4')]).toEqual([zebra, laser])
})
