import { expect, test } from 'vitest'
import { LABEL_PRESETS } from '../../../electron/domain/labels/layout.ts'
import { boxCode, boxUuidIn } from '../../../electron/domain/storage/box-code.ts'
import { boxMapHtml } from '../../../electron/domain/storage/box-map.ts'
import { findingsOf } from '../../../electron/domain/storage/inventory.ts'
import { occupancyBy } from '../../../electron/domain/storage/occupancy.ts'
import { labelsHtml } from '../../../electron/main/labels/draw.ts'

const box = { freezer: 'F1', rack: null, box: '<b>1', rows: 2, columns: 13, used: 2 }
const at = (id, box_position) => ({ ...box, id, code: `T${id}`, box_position, tube_status: null })

test("a box's code gives its UUID back, and a tube's gives none", () => {
  for (const uuid of ['00000000-0000-7000-8000-000000000001', 'ffffffff-ffff-7fff-bfff-ffffffffffff'])
    expect(boxUuidIn(boxCode(uuid).toLowerCase())).toBe(uuid)
  expect(boxUuidIn('BIONABIO-K7QM-000012-Sample-001-A2')).toBeNull()
})

test('a map has every position once, a wide box on further pages, and names as text', () => {
  const html = boxMapHtml({ box, tubes: [at(1, 'B13'), at(2, null)] }, '2025-01-02')
  const [, first, second] = html.split('<table>')
  expect(html.match(/<td/g)).toHaveLength(26)
  expect(first).not.toContain('T1')
  expect(second).toMatch(/<th>B<\/th><td>.*T1.*sem posição: T2/)
  expect(html).toContain('&lt;b&gt;1')
})

test('a code that tubes share means the one recorded there, and a second copy of a label is unknown', () => {
  const tubes = [at(1, 'A1'), at(2, 'A2')]
  const kinds = (scans) => findingsOf({ box, tubes }, scans).map(({ kind }) => kind)
  const scan = (position, found) => ({ position, code: 'S', found })
  expect(kinds([scan('A1', tubes), scan('A2', tubes)])).toEqual(['right', 'right'])
  expect(kinds([scan('A1', [tubes[1]]), scan('A2', [tubes[1]])])).toEqual(['unknown', 'right', 'missing'])
})

test('a freezer adds up its boxes, however its name is spelled', () => {
  const boxes = [box, { ...box, freezer: 'f01', used: 26 }, { ...box, freezer: 'F10' }]
  expect(occupancyBy('freezer', boxes)).toMatchObject([
    { name: 'F1', used: 28, positions: 52 },
    { name: 'F10' },
  ])
})

test('labels tell their progress, and stop when told to', async () => {
  const labels = Array(5000).fill({ code: 'M1', lines: [{ text: 'M1', style: 'id' }] })
  const told = []
  const drawing = labelsHtml(labels, { ...LABEL_PRESETS.a4Large, skip: 3, copies: 1 }, (done) => {
    if (told.push(done) === 2) throw new Error('cancelled')
  })
  await expect(drawing).rejects.toThrow('cancelled')
  expect(told).toEqual([30, 63])
})
