import { expect, test } from 'vitest'
import { LABEL_PRESETS } from '../../../electron/domain/labels/layout.ts'
import { tubeLabel } from '../../../electron/domain/labels/lines.ts'
import { drawPage } from '../../../electron/main/labels/draw.ts'

function linesOn(tube, lines?) {
  const svg = drawPage([tubeLabel({ material: 'Sangue', ...tube }, lines)], {
    ...LABEL_PRESETS.cryotube,
    skip: 0,
    copies: 1,
  })
  return [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) => text)
}

test('a line too long to read is shortened, but never the id or the date', () => {
  const code = 'PROJETO-MORCEGOS-DO-CERRADO-2019-CAMPANHA-04-0001-A12'
  const [head, tail, species, , last] = linesOn({
    code,
    scientific_name: 'Rhinolophus ferrumequinum ferrumequinum x Rhinolophus clivosus',
    event_date: '2019-04-05',
    lab_code: 'X'.repeat(60),
  })
  expect(head + tail).toBe(code)
  expect(species).toBe('Rhinolophus ferrumequinum ferrumequ…')
  expect(last).toMatch(/^05\/04\/2019 · X+…$/)
})

test('an ordinary long name stays whole', () => {
  expect(linesOn({ code: 'M1', scientific_name: 'Hydrochoerus hydrochaeris isthmius' })).toEqual([
    'M1',
    'Hydrochoerus hydrochaeris isthmius',
    'Sangue',
  ])
})

test('a label has the lines that were chosen, and always its id', () => {
  const tube = {
    code: 'M1',
    scientific_name: 'Bos taurus',
    lab_code: 'T7',
    host_code: 'B2',
    freezer: 'F1',
    box: 'C3',
  }
  expect(linesOn(tube, [])).toEqual(['M1'])
  expect(linesOn(tube, ['place', 'host_code', 'lab_code'])).toEqual(['M1', 'T7 · B2', 'F1 › C3'])
})
