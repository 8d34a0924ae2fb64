import ExcelJS from 'exceljs'
import { expect, test } from 'vitest'
import { sheetWorkbook } from '../../electron/client/figure-files.ts'
import { BUILT_IN_VOCABULARIES } from '../../electron/domain/catalogue/vocabularies.ts'
import { distanceKm } from '../../electron/domain/places/geometry.ts'
import { frameOf } from '../../electron/domain/places/projection.ts'
import { describeScope } from '../../electron/domain/statistics/captions.ts'
import { plainCell } from '../../electron/domain/statistics/cell.ts'
import { formatPercent, roundTicks } from '../../electron/domain/statistics/language.ts'
import { effortClasses, proportionClasses } from '../../electron/domain/statistics/map-classes.ts'
import { wordsOf } from '../../electron/domain/statistics/names.ts'
import { prevalenceSheet, sheetCsv } from '../../electron/domain/statistics/sheet.ts'

test('a percentage is never rounded to none or to all', () => {
  const shown = [1 / 3, 0, 1 / 50_000, 0.99999, 1].map((proportion) => formatPercent(proportion, 'pt'))
  expect(shown).toEqual(['33,3', '0,0', '0,002', '99,9', '100,0'])
})

test.each([
  [100, 0, [0, 20, 40, 60, 80, 100]],
  [36.6, 0, [0, 10, 20, 30, 40]],
  [0.73, 0, [0, 0.2, 0.4, 0.6, 0.8]],
  [2, 1, [0, 1, 2]],
])('an axis up to %d ends on a round number', (most, least, ticks) => {
  expect(roundTicks(most, least)).toEqual(ticks)
})

test("a map's classes keep zero apart from a rare positive, and hold every value", () => {
  const classes = proportionClasses([0, 0.001, 0.15], 'en')
  const labelOf = (value) => classes.find(({ upTo }) => value <= upTo).label
  expect([0, 0.001, 0.15].map(labelOf)).toEqual(['0', '> 0 to 5', '> 10 to 15'])
  expect(effortClasses([3, 12_000], 'pt').map(({ label }) => label)).toEqual([
    '1–10',
    '11–100',
    '101–1.000',
    '1.001–10.000',
    '10.001–100.000',
  ])
  for (const most of [1, 7, 200, 201, 1000, 1001, 5_000_000]) {
    const limits = effortClasses([most], 'pt')
    expect(limits.length).toBeLessThanOrEqual(6)
    expect(limits.at(-1).upTo).toBeGreaterThanOrEqual(most)
  }
})

test("a map has north up, and its scale holds in the country's corners", () => {
  const [boaVista, portoAlegre] = [
    [-60.7, 2.8],
    [-51.2, -30],
  ]
  const { place, kmPerPixel } = frameOf([boaVista, portoAlegre], 400, 0)
  expect(place(boaVista)).toEqual([0, 0])
  for (const [x, y] of [boaVista, portoAlegre, [-35, -8]]) {
    const [from, to] = [place([x, y]), place([x + 1, y])]
    const drawn = kmPerPixel * Math.hypot(to[0] - from[0], to[1] - from[1])
    expect(Math.abs(drawn / distanceKm(y, x, y, x + 1) - 1)).toBeLessThan(0.04)
  }
})

test.each([
  ['species', 'Desmodus rotundus', 'Desmodus rotundus'],
  ['species', 'Myotis cf. nigricans (Schinz, 1821)', 'Myotis nigricans'],
  ['species', 'Artibeus sp.', 'Artibeus'],
  ['species', 'Phyllostomidae sp.', ''],
  ['family', 'Phyllostomidae', ''],
  ['pathogen', 'Coronaviridae', 'Coronaviridae'],
  ['pathogen', 'Leptospira spp.', 'Leptospira'],
  ['pathogen', 'Febre amarela', ''],
  ['pathogen', 'SARS-CoV-2', ''],
])('of the %s "%s", "%s" is in italics', (dimension, name, italics) => {
  const words = wordsOf({ [dimension]: name }, dimension, BUILT_IN_VOCABULARIES, 'pt')
  expect(words.flatMap(({ text, italic }) => (italic ? text : [])).join(' ')).toBe(italics)
})

test('an English caption gives the filters in English', () => {
  const filter = { material_sample: 'swab_oral', sex: 'F', tem_colecao: false }
  expect(describeScope(filter, BUILT_IN_VOCABULARIES, 'en', '2025-03-01')).toBe(
    'Filters — material: Oral swab; deposited in a collection: no; sex: Female. Source: BIONABIO, 2025-03-01.',
  )
})

test('a saved table has numbers as numbers, no estimate as a blank, and a name like a formula as text', async () => {
  const rows = [
    { project: '=1+1', ...plainCell({ positive: 81, tested: 263, inconclusive: 2 }) },
    { project: null, ...plainCell({ positive: 0, tested: 0, inconclusive: 1 }) },
  ]
  const counted = { unit: 'animal', detection: 'direct', captive: false }
  const sheet = {
    language: 'pt',
    caption: 'Legenda.',
    ...prevalenceSheet(['project'], rows, counted, BUILT_IN_VOCABULARIES, 'pt'),
  }
  const [, first, second] = sheetCsv(sheet).split('\r\n')
  expect(first).toMatch(/^"'=1\+1";81;263;2;30,798;25,529;36,621;0;;/)
  expect(second).toMatch(/^"Não informado";0;0;1;;;;0;/)
  const [table, notes] = (await new ExcelJS.Workbook().xlsx.load(await sheetWorkbook(sheet))).worksheets
  expect(table.getRow(2).values.slice(1, 6)).toEqual(['=1+1', 81, 263, 2, 30.798])
  expect(notes.getCell('A1').value).toBe('Legenda.')
})
