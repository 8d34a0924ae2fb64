import { readdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bionabio } from '../../support/cli.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { fileOf, formatted, hostRows } from '../../support/sheets.ts'

function save(name, data) {
  const path = join(scratchFolder(), name)
  writeFileSync(path, data)
  return path
}

describe('bionabio check', () => {
  test('prints the rows as understood and the problems, fails on an error, and writes nothing', async () => {
    const path = save(
      'a.xlsx',
      (await fileOf('xlsx', { Hospedeiros: hostRows({ Sexo: 'f', Peso: '1,2 kg' }, { Sexo: '40g' }) })).data,
    )
    const { code, stdout } = await bionabio(['check', path])
    expect(stdout).toMatch(/Hospedeiros!2 .*Sexo: Fêmea \| Peso \(g\): 1200/)
    expect(stdout).toContain('ERRO Hospedeiros!A3: "40g"')
    expect([code, readdirSync(dirname(path))]).toEqual([1, ['a.xlsx']])
  })

  test('takes a mapping file and answers in JSON', async () => {
    const fixed = {
      'host.institution_code': 'I',
      'host.state_province': 'SP',
      'host.municipality': 'campinas',
    }
    const columns = [
      { header: 'x', as: 'field', field: 'host.other_catalog_numbers' },
      { header: 'y', as: 'field', field: 'host.scientific_name' },
    ]
    const mapping = save('m.json', JSON.stringify({ version: 1, sheets: [{ name: 'b', fixed, columns }] }))
    const { code, stdout } = await bionabio([
      'check',
      save('b.csv', 'x,y\n007,Desmodus rotundus'),
      '--mapping',
      mapping,
      '--json',
    ])
    expect(code).toBe(0)
    expect(JSON.parse(stdout)).toMatchObject({
      valid: true,
      records: {
        hospedeiros: [
          { row: 2, values: { other_catalog_numbers: '007', municipality: 'Campinas', sex: 'D' } },
        ],
        amostras: [],
      },
      problems: [],
    })
  })

  test('names the cause when the file cannot be read', async () => {
    const { code, stdout, stderr } = await bionabio(['check', save('c.xlsx', ''), '--json'])
    expect([code, JSON.parse(stdout).error.code, stderr]).toEqual([
      1,
      'FILE_EMPTY',
      expect.stringContaining('vazio'),
    ])
  })

  // São Paulo had no midnight on 4 November 2018, and Kiritimati no 31 December 1994.
  test.each(
    ['America/Sao_Paulo', 'Pacific/Kiritimati'].flatMap((zone) =>
      ['xlsx', 'xls'].map((format) => [zone, format]),
    ),
  )('reads the same days under %s from %s', async (TZ, format) => {
    const cells = [
      ...[43408, 43408.999, 34699, 61].map((serial) => formatted(serial, 'dd/mm/yyyy')),
      '04/11/2018',
      '1994-12-31T23:30:00Z',
    ]
    const { data } = await fileOf(format, {
      Hospedeiros: hostRows(...cells.map((cell) => ({ 'Data de captura': cell }))),
    })
    const { stdout } = await bionabio(['check', save(`dates.${format}`, data), '--json'], { TZ })
    expect(JSON.parse(stdout).records.hospedeiros.map(({ values }) => values.event_date)).toEqual([
      '2018-11-04',
      '2018-11-04',
      '1994-12-31',
      '1900-03-01',
      '2018-11-04',
      '1994-12-31',
    ])
  })
})
