import { describe, expect, test } from 'vitest'
import { applyMapping } from '../../../electron/sheets/mapping/saved.ts'
import { checkFile } from '../../support/sheets.ts'
import { AMPHIBIAN_MAPPING, BAT_MAPPING } from '../../support/study-mappings.ts'
import { SKIP_TEST_DATA, testData } from '../../support/test-data.ts'

const AMPHIBIANS = 'br_amphibian_blood_pathogens.csv'
const BATS = 'fmnh_bat_cov_pmv_screening.xlsx'
const check = (file, map) => checkFile(testData('studies', file), { map })
const using = (saved) => (_, workbook) => applyMapping(saved, workbook).value

describe.skipIf(SKIP_TEST_DATA)('real studies (needs BIONABIO_TEST_DATA)', () => {
  test('all 93 amphibians come in, with 279 tests', async () => {
    const { report, host, diagnosis } = await check(AMPHIBIANS, using(AMPHIBIAN_MAPPING))
    expect(report).toMatchObject({
      rows: { total: 93, valid: 93 },
      records: { host: 93, sample: 93, diagnosis: 279 },
      questions: [],
    })
    expect(host[1]).toMatchObject({
      other_catalog_numbers: '553',
      scientific_name: 'Dendrophryniscus imitator',
      measurement_value_crc: 20.1,
    })
    expect(
      diagnosis.filter(({ line }) => line === 2).map(({ sample_attribute }) => sample_attribute),
    ).toEqual(['positivo', 'negativo', 'positivo'])
  })

  test('the guess for the amphibians lacks only the fixed values', async () => {
    const { report } = await check(
      AMPHIBIANS,
      ({ sheets }) => void (sheets[0].fixed = AMPHIBIAN_MAPPING.sheets[0].fixed),
    )
    expect(report.records).toMatchObject({ host: 93, diagnosis: 279 })
  })

  test('the 32 Brazilian bats come in, and the other rows are counted as filtered', async () => {
    const { report, host } = await check(BATS, using(BAT_MAPPING))
    expect(report.rows).toEqual({ total: 1821, valid: 32, refused: 0, skipped: 0, filtered: 1789 })
    expect(report.records).toMatchObject({ host: 32, sample: 32, diagnosis: 32 })
    expect(host.at(-1)).toMatchObject({
      other_catalog_numbers: '141599',
      event_date: '1989',
      municipality: 'Cananéia',
    })
  })

  test('without the filter, each foreign bat is refused with a reason', async () => {
    const sheets = BAT_MAPPING.sheets.map((sheet) => ({ ...sheet, only: undefined }))
    const { report, errors } = await check(BATS, using({ ...BAT_MAPPING, sheets }))
    expect(report.rows).toMatchObject({ valid: 32, refused: 1789 })
    expect(errors.filter((text) => /!E\d+: .*(não é uma UF|UF é obrigatória)/.test(text))).toHaveLength(1789)
  })

  test('a sheet in WDDS columns gives one animal with two samples', async () => {
    const { host, sample, diagnosis } = await check('wdds_becker_demo.xlsx', ({ sheets: [sheet] }) => {
      sheet.fixed = AMPHIBIAN_MAPPING.sheets[0].fixed
      for (const use of sheet.columns)
        if (use.as === 'field') use.words = { subadult: 'Jovem', 'semi-nested PCR': 'PCR' }
    })
    expect(host).toMatchObject([{ event_date: '2019-04-23', measurement_value_weight: 23, sex: 'M' }])
    expect(sample.map(({ material_sample }) => material_sample)).toEqual(['swab_oral', 'swab_retal'])
    expect(diagnosis.map(({ sample_attribute }) => sample_attribute)).toEqual(['positivo', 'negativo'])
  })
})
