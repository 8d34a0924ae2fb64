import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { parseMappingFile } from '../../../electron/domain/imports/mapping.ts'
import { applyMapping } from '../../../electron/sheets/mapping/saved.ts'
import { checkFile } from '../../support/sheets.ts'
import { SKIP_TEST_DATA, testData } from '../../support/test-data.ts'

const all = (records, name) => records.map((record) => record[name])
const kinds = ({ report }) => report.questions.map(({ kind }) => kind)
const hasNote = ({ report }, wanted) => report.notes.some(({ code }) => code === wanted)
const weights = ({ host }) => all(host, 'measurement_value_weight')
const firstHost = ({ host: [it] }) => [
  it.event_date,
  it.decimal_latitude,
  it.measurement_value_weight,
  it.municipality,
]
const FIRST_HOST = ['2024-03-05', -23.3187, 32.5, 'Mairiporã']

/** By file: what to look at, and what it must be. */
const EXPECTED = {
  'box-positions.csv': [(it) => [kinds(it), all(it.aliquot, 'box')], [['grid'], ['01', '1']]],
  'ct-values.csv': [
    (it) => [all(it.diagnosis, 'notes'), it.errors, it.warnings.some((text) => text.includes('passa de 60'))],
    [['Ct: Undetermined', 'Ct: >40', 'Ct: ND', 'Ct: 0', undefined], [], true],
  ],
  'date-ranges.csv': [(it) => [it.host, kinds(it)], [[], ['shortRange']]],
  'ditto-text-fields.xlsx': [
    (it) => [/idem|\\"/i.test(JSON.stringify(it.host)), it.errors, hasNote(it, 'ditto')],
    [false, [], true],
  ],
  'hidden-rows.ods': [
    (it) => [firstHost(it), it.report.notes[0].message],
    [FIRST_HOST, expect.stringMatching(/linhas? ocultas?, 1 coluna oculta/)],
  ],
  'idem-id.csv': [(it) => [all(it.host, 'other_catalog_numbers'), it.sample.length], [['M-1', 'M-2'], 4]],
  'no-id-column.csv': [(it) => kinds(it).includes('numberRows'), true],
  'password.ods': [(error) => error.code, 'FILE_PASSWORD'],
  'saved-as.ods': [firstHost, FIRST_HOST],
  'saved-as.xlsm': [firstHost, FIRST_HOST],
  'struck-part-of-cell.xlsx': [(it) => [weights(it)[0], hasNote(it, 'struck_text')], [35, true]],
  'struck-row.xlsx': [
    (it) => [all(it.host, 'other_catalog_numbers').slice(0, 2), hasNote(it, 'struck_rows')],
    [['M-001', 'M-003'], true],
  ],
  'totals-row.xlsx': [
    (it) => [weights(it), all(it.diagnosis, 'sample_attribute')],
    [
      [30, 32, 35],
      ['positivo', 'negativo', 'negativo'],
    ],
  ],
  'two-tests-one-pathogen.csv': [(it) => all(it.diagnosis, 'run').sort(), ['IHQ', 'IHQ', 'PCR', 'PCR']],
  'utc-timestamp.csv': [(it) => all(it.host, 'event_date'), ['2024-03-05', '2024-03-05']],
  'zero-measures.csv': [(it) => it.warnings.length, 2],
}

describe.skipIf(SKIP_TEST_DATA)("sheets with labs' habits (needs BIONABIO_TEST_DATA)", () => {
  test('are all listed here', () =>
    expect(
      readdirSync(testData('habits'))
        .filter((name) => !name.endsWith('.json'))
        .sort(),
    ).toEqual(Object.keys(EXPECTED)))

  test.each(Object.keys(EXPECTED))('%s', async (name) => {
    const saved = testData('habits', name.replace(/\w+$/, 'json'))
    const map = (_, workbook) =>
      existsSync(saved)
        ? applyMapping(parseMappingFile(readFileSync(saved, 'utf8')).value, workbook).value
        : undefined
    const [look, expected] = EXPECTED[name]
    expect(look(await checkFile(testData('habits', name), { map }).catch((error) => error))).toEqual(expected)
  })
})
