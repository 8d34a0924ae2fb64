import { describe, expect, test } from 'vitest'
import { answerQuestion } from '../../../electron/domain/imports/review.ts'
import { rawXlsx } from '../../support/raw-xlsx.ts'
import {
  checkFile,
  checkSheets,
  EXCEL_FORMATS,
  fileOf,
  formatted,
  FORMATS,
  hostRows,
  table,
} from '../../support/sheets.ts'

const DATE = 'Data de captura'
const ID = 'ID Hospedeiro'
const FIELDS = {
  [DATE]: 'event_date',
  [ID]: 'other_catalog_numbers',
  Latitude: 'decimal_latitude',
  Longitude: 'decimal_longitude',
  Peso: 'measurement_value_weight',
  'Peso (kg)': 'measurement_value_weight',
  'Comprimento total': 'measurement_value_ct',
  Sexo: 'sex',
  Ectoparasitas: 'ectoparasitas',
  Espécie: 'scientific_name',
  Projeto: 'project',
  Observações: 'notes',
}
const PARTNERS = { Latitude: { Longitude: -47.06 }, Longitude: { Latitude: -22.9 } }

/** Checks one host for each cell, with that cell in column A. */
const column = (format, header, cells, options?) =>
  checkSheets(
    format,
    { Hospedeiros: hostRows(...cells.map((cell) => ({ [header]: cell, ...PARTNERS[header] }))) },
    options,
  )

async function expectValues(format, header, cells, values) {
  const result = await column(format, header, cells)
  expect(result.errors).toEqual([])
  expect(result.host.map((host) => host[FIELDS[header]])).toEqual(
    Array.isArray(values) ? values : cells.map(() => values),
  )
  return result
}

async function expectError(format, header, cell, pattern) {
  const { errors, host } = await column(format, header, [cell])
  expect(host).toEqual([])
  expect(errors).toEqual([expect.stringMatching(pattern)])
  expect(errors[0]).toMatch(/^Hospedeiros!A2: /)
}

const notes = ({ report }, code) => report.notes.filter((note) => note.code === code)
const results = (format, cells, options?) =>
  checkSheets(
    format,
    {
      Diagnósticos: table(
        ...cells.map((cell, index) => ({
          Resultado: cell,
          'ID da amostra': `S${index}`,
          'Patógeno alvo': 'Toxoplasma gondii',
        })),
      ),
    },
    options,
  )

describe.each(FORMATS)('text in a cell of %s', (format) => {
  test('every spelling of a day gives that day', () =>
    expectValues(
      format,
      DATE,
      [
        '05/03/2018',
        '5-3-2018',
        '05.03.2018',
        '2018-3-5',
        '5 de março de 2018',
        '05/mar/2018',
        '05/03/2018 14:30',
        '2018-03-05T23:59:00-03:00',
        '5.III.2018',
        'segunda-feira, 5 de março de 2018',
        'Monday, March 5, 2018',
        '05/03/2018 - 14h30min',
        20180305,
      ],
      '2018-03-05',
    ))

  test('a two-digit year gets its century, with one note for the column', async () => {
    const result = await expectValues(
      format,
      DATE,
      ['16.07.13', '17.07.13', '1/2/98'],
      ['2013-07-16', '2013-07-17', '1998-02-01'],
    )
    expect(notes(result, 'two_digit_year')).toHaveLength(1)
  })

  test('one date that must be month first turns its whole column, with a note', async () => {
    const result = await expectValues(format, DATE, ['3/5/2002', '9/28/2002'], ['2002-03-05', '2002-09-28'])
    expect(notes(result, 'month_first')[0].message).toContain('"9/28/2002" em A3')
  })

  test('a header may state that the month comes first', async () => {
    const { host } = await column(format, `${DATE} (mm/dd/aaaa)`, ['3/5/2002'])
    expect(host[0].event_date).toBe('2002-03-05')
  })

  test('evidence of both orders is an error on each date that depends on it, until the person chooses', async () => {
    const cells = ['28/9/2002', '3/5/2002', '9/28/2002', '2002-01-02']
    const { errors, host, report } = await column(format, DATE, cells)
    expect(errors).toHaveLength(3)
    expect(errors[1]).toMatch(/^Hospedeiros!A3: .*"28\/9\/2002" em A2.*"9\/28\/2002" em A4/)
    expect(host.map(({ event_date }) => event_date)).toEqual(['2002-01-02'])

    const chosen = await column(format, DATE, cells, {
      map: (mapping) => answerQuestion(mapping, report.questions[0], 'dmy'),
    })
    expect(chosen.host.map(({ event_date }) => event_date)).toEqual([
      '2002-09-28',
      '2002-05-03',
      '2002-01-02',
    ])
    expect(chosen.errors).toEqual([expect.stringMatching(/^Hospedeiros!A4: .*não existe/)])
  })

  test('a year or a month keeps its precision', () =>
    expectValues(
      format,
      DATE,
      ['2009', 2009, '04/2009', '2009-04', 'abril de 2009'],
      ['2009', '2009', '2009-04', '2009-04', '2009-04'],
    ))

  test.each([
    ['31/02/2020', /não existe/],
    ['?06/10/2017', /não é uma data/],
    ['28/12/2017 ou 31/12/2017', /uma só data/],
    ['01/01/2999', /futuro/],
  ])('%s is no date', (cell, pattern) => expectError(format, DATE, cell, pattern))

  test('a date that lost its format is read, with a warning', async () => {
    const { warnings } = await expectValues(format, DATE, [43164], '2018-03-05')
    expect(warnings).toEqual([expect.stringContaining('05/03/2018')])
  })

  test('coordinates come with signs, hemispheres or minutes', async () => {
    await expectValues(
      format,
      'Latitude',
      ['-23,55', '\u221223.55', '23,55 S', `23°33'00"S`, "23º 33' S", -23.55],
      -23.55,
    )
    await expectValues(format, 'Latitude', ["0° 30' S", "-0° 30'", '90', '-90'], [-0.5, -0.5, 90, -90])
    await expectValues(
      format,
      'Longitude',
      ['46.6 W', '46.6 O', '-46.6 W', '180', -180],
      [-46.6, -46.6, -46.6, 180, -180],
    )
  })

  test.each([
    ['Longitude', '-46.6 E', /se contradizem/],
    ['Latitude', '-234,598,158', /perdeu a vírgula/],
    ['Latitude', -234598158, /perdeu a vírgula/],
    ['Latitude', 7394588, /UTM/],
    ['Longitude', '333.287 mE', /não é uma longitude/],
    ['Latitude', '46.6 W', /trocadas/],
    ['Latitude', '90,1', /entre -90 e 90/],
  ])('%s %s is refused with what it looks like', (header, cell, pattern) =>
    expectError(format, header, cell, pattern),
  )

  test('a point far outside its UF is a warning with the likely cause, and an island is none', async () => {
    const { warnings, host } = await checkSheets(format, {
      Hospedeiros: hostRows(
        { Latitude: -47.06, Longitude: -22.9 },
        { Latitude: 22.9, Longitude: -47.06 },
        { Latitude: -3.85, Longitude: -32.42, UF: 'PE', Município: 'Fernando de Noronha' },
      ),
    })
    expect(host).toHaveLength(3)
    expect(warnings).toEqual([
      expect.stringMatching(/A2: .*trocadas/),
      expect.stringMatching(/A3: .*sinal negativo/),
    ])
  })

  test('numbers take either decimal mark', () =>
    expectValues(format, 'Peso', ['11,0', '1.234,5', '1,234.5', '1 234,5'], [11, 1234.5, 1234.5, 1234.5]))

  test('1.234 follows its column, and is asked about where the column proves nothing', async () => {
    await expectValues(format, 'Peso', ['1.234', '11,5'], [1234, 11.5])
    await expectValues(format, 'Peso', ['1.234', '11.5'], [1.234, 11.5])
    const { report, errors } = await column(format, 'Peso', ['1.234', '12'])
    expect(errors).toEqual([expect.stringMatching(/^Hospedeiros!A2: /)])
    expect(report.questions).toMatchObject([{ kind: 'decimal', column: 0 }])
    const answered = await column(format, 'Peso', ['1.234', '12'], {
      map: (mapping) => answerQuestion(mapping, report.questions[0], ','),
    })
    expect(answered.host[0].measurement_value_weight).toBe(1234)
  })

  test("answers saved for an earlier file are told, and give way to this file's own evidence", async () => {
    const saved = (answer) => ({
      map: (mapping) => {
        Object.assign(mapping.sheets[0].columns[0], answer)
        return mapping
      },
    })
    const proved = await column(format, 'Peso', ['1.234', '11.5'], saved({ decimal: ',' }))
    expect(proved.host[0].measurement_value_weight).toBe(1.234)
    expect(notes(await column(format, 'Peso', ['1.234'], saved({ decimal: ',' })), 'thousands')).toHaveLength(
      1,
    )
    expect(
      notes(await column(format, DATE, ['3/5/2002'], saved({ dateOrder: 'mdy' })), 'month_first'),
    ).toHaveLength(1)
    expect(notes(await results(format, ['-'], saved({ dash: 'negativo' })), 'dash')[0].message).toContain(
      'negativo',
    )
  })

  test("an aliquot's number may have its # sign, and a letter is told to be a whole number", async () => {
    const rows = ['#2', 'A'].map((Alíquota) => ({ Alíquota, 'ID da amostra': 'S' }))
    const { aliquot, errors } = await checkSheets(format, { Alíquotas: table(...rows) })
    expect(aliquot.map(({ material_entity }) => material_entity)).toEqual([2])
    expect(errors).toEqual([expect.stringMatching(/A3: "A" não é um número inteiro/)])
  })

  test('the rows above a header that comes again, wider, are read; those above the only header are told', async () => {
    const [headers, ...rows] = hostRows({}, {}, {})
    const wider = await checkSheets(format, {
      Hospedeiros: [
        headers,
        rows[0],
        rows[1],
        [...headers.map((header) => header.toUpperCase()), 'Peso'],
        rows[2],
      ],
    })
    expect([wider.host.length, wider.errors]).toEqual([3, []])
    const sorted = await checkSheets(format, {
      Hospedeiros: [['Campanha'], rows[0], rows[1], headers, rows[2]],
    })
    expect(notes(sorted, 'above_header')[0].message).toContain('A linha 2 e mais 1 ficam de fora')
  })

  test('a unit in the cell or the header converts, and one of another quantity is an error', async () => {
    await expectValues(format, 'Comprimento total', ['19,5cm'], 195)
    await expectValues(format, 'Peso', ['1,2 kg', '1,1 Kg', '40g'], [1200, 1100, 40])
    await expectValues(format, 'Peso (kg)', [1.1, '0,5', '300 g'], [1100, 500, 300])
    await expectError(format, 'Peso', '12 cm', /unidade de comprimento/)
    await expectError(format, 'Peso (lb)', 3, /"lb"/)
    await expectError(format, 'Peso', -3, /positivo/)
  })

  test("an aliquot's amount keeps its unit, from the cell, the header or its own column", async () => {
    const tubes = (...rows) =>
      checkSheets(format, {
        Alíquotas: table(
          ...rows.map((row, index) => ({ ...row, 'ID da amostra': 'S', Alíquota: index + 1 })),
        ),
      })
    const amounts = ({ aliquot }) =>
      aliquot.map((tube) => `${tube.sample_size_value_volume} ${tube.sample_size_unit_volume}`)
    const UNIT = 'Unidade de volume'
    expect(
      amounts(
        await tubes(
          { Volume: '200 uL' },
          { Volume: 1.5, [UNIT]: 'ml' },
          { Volume: 5, [UNIT]: '\u00b5l' },
          { Volume: '0,5 mL', [UNIT]: 'uL' },
        ),
      ),
    ).toEqual(['200 μL', '1.5 mL', '5 μL', '500 μL'])
    expect(amounts(await tubes({ 'Volume (mL)': 2 }, { 'Volume (mL)': '50 uL' }))).toEqual(['2 mL', '50 μL'])
    expect((await tubes({ Volume: 200 }, { Volume: '2 g' })).errors).toEqual([
      expect.stringContaining('unidade do volume'),
      expect.stringContaining('unidade de peso'),
    ])
  })

  test('an id is exactly its text', () =>
    expectValues(format, ID, ['000435', '15.323230', '891e3', 7], ['000435', '15.323230', '891e3', '7']))

  test('invisible characters and edge spaces go, and accents are composed', () =>
    expectValues(
      format,
      'Projeto',
      ['\u00a0São\u00a0João ', 'S\u200bão Jo\u00adão', 'Sa\u0303o Joa\u0303o'],
      'São João',
    ))

  test('a space is blank anywhere, and "NA" and its kin only outside free text', async () => {
    const markers = ['-', 'NA', 'N/A', 'não informado']
    for (const header of ['Peso', 'Projeto', 'Sexo', DATE])
      await expectValues(format, header, [' ', ...markers], undefined)
    await expectValues(format, 'Observações', [' ', ...markers], [undefined, ...markers])
  })

  test('sex is read by word, letter or sign, and a slipped weight is no sex', async () => {
    await expectValues(format, 'Sexo', ['Fêmea', 'femea', '♀', 'f', 'Macho', 'indeterminado'], [...'FFFFMD'])
    await expectError(format, 'Sexo', '40g', /"40g" não é uma opção de Sexo/)
  })

  test('a term is found by label or code', async () => {
    const terms = ['Congelamento -80°C', 'RNAlater', 'gelo_seco']
    const rows = terms.map((Transporte, index) => ({
      Hospedeiro: `H${index}`,
      'Tipo de amostra': 'Órgão',
      Transporte,
    }))
    const { sample } = await checkSheets(format, { Amostras: table(...rows) })
    expect(sample.map(({ transport }) => transport)).toEqual(['congelamento_80c', 'rna_later', 'gelo_seco'])
  })

  test('results are read in the words of any lab, and a blank is never negative', async () => {
    const { diagnosis, errors } = await results(format, [
      'Positivo',
      'POS',
      '+',
      'detectado',
      'reagente',
      1,
      'neg',
      'não detectado',
      'não reagente',
      0,
      null,
      'Negativo (fígado) / Positivo (encéfalo)',
    ])
    expect(diagnosis.map(({ sample_attribute }) => sample_attribute)).toEqual([
      ...Array(6).fill('positivo'),
      ...Array(4).fill('negativo'),
    ])
    expect(errors).toEqual([
      expect.stringMatching(/A12: Resultado é obrigatório/),
      expect.stringMatching(/A13: "Negativo \(fígado\)/),
    ])
  })

  test('a lone dash among results is asked about', async () => {
    const { report, diagnosis } = await results(format, ['+', '-'])
    expect(diagnosis).toHaveLength(1)
    const answered = await results(format, ['+', '-'], {
      map: (mapping) => answerQuestion(mapping, report.questions[0], 'negativo'),
    })
    expect(answered.diagnosis[1].sample_attribute).toBe('negativo')
    expect(answered.report.questions).toEqual([])
  })

  test('yes and no', () =>
    expectValues(
      format,
      'Ectoparasitas',
      ['sim', 'x', 1, 'VERDADEIRO', true, 'não', 0, false],
      [true, true, true, true, true, false, false, false],
    ))

  test('places get their official names, and a municipality of another UF gets the nearest ones', async () => {
    const places = [
      ['pr', 'curitiba'],
      ['Paraná', 4106902],
      ['PR', '410690'],
      ['SP', 'MAIRIPORA'],
      ['SP', 'Santa Barbara D´Oeste'],
      ['PR', 'Curitibba'],
      ['PR', 'Campinas'],
    ]
    const { host, errors, checked } = await checkSheets(format, {
      Hospedeiros: hostRows(...places.map(([UF, Município]) => ({ Município, UF }))),
    })
    expect(host.map((row) => `${row.state_province} ${row.municipality}`)).toEqual([
      'PR Curitiba',
      'PR Curitiba',
      'PR Curitiba',
      'SP Mairiporã',
      "SP Santa Bárbara d'Oeste",
    ])
    expect(errors).toEqual([
      expect.stringMatching(/A7: .*"Curitiba"/),
      expect.stringMatching(/A8: .*não é um município de PR/),
    ])
    expect(checked.problems(checked.report.groups[0].id, 0, 1)[0].suggestions).toContain('Curitiba')
  })

  test('a species is the listed one, an open name stays as typed, and a near miss is only suggested', async () => {
    const typed = ['Artibeus sp.', 'Myotis cf. nigricans', 'Desmodus rotundos']
    const { warnings } = await expectValues(
      format,
      'Espécie',
      ['Desmodus  rotundus (É. Geoffroy, 1810)', ...typed],
      ['Desmodus rotundus', ...typed],
    )
    expect(warnings).toEqual([expect.stringMatching(/A5: .*Você quis dizer "Desmodus rotundus"/)])
  })

  test('a text longer than its field is an error, never cut', async () => {
    await expectValues(format, 'Projeto', ['p'.repeat(200)], 'p'.repeat(200))
    await expectError(format, 'Projeto', 'p'.repeat(201), /até 200 caracteres/)
    await expectError(format, 'Observações', 'p'.repeat(4001), /até 4000 caracteres/)
  })
})

describe.each(EXCEL_FORMATS)('a typed cell of %s', (format) => {
  test('a date is the day that Excel shows, in any display format', () =>
    expectValues(
      format,
      DATE,
      [
        'dd/mm/yyyy',
        'm/d/yy',
        'd-mmm',
        'mmm-yy',
        '[$-416]d" de "mmmm" de "yyyy;@',
        '[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy',
        'dd/mm/yyyy hh:mm',
      ].map((code) => formatted(43164.99, code)),
      '2018-03-05',
    ))

  test('a month that Excel gave a first day stays a month', () =>
    expectValues(
      format,
      DATE,
      [formatted(39904, 'mmm-yy'), formatted(39904, 'dd/mm/yyyy')],
      ['2009-04', '2009-04-01'],
    ))

  test('a year that shows alone gets no month, and a day typed alone gets a warning', async () => {
    await expectValues(format, DATE, [formatted(39814, 'yyyy')], '2009')
    await expectValues(format, DATE, [formatted(39904, 'yyyy')], '2009-04-01')
    const { warnings } = await expectValues(format, DATE, [formatted(5, 'dd/mm/yyyy')], '1900-01-05')
    expect(warnings).toEqual([expect.stringContaining('um dia ou um mês digitado sozinho')])
  })

  test('a date from before the first day of the workbook is to be typed as text', () =>
    expectError(format, DATE, formatted(-240, 'dd/mm/yyyy'), /antiga demais/))

  test('a unit or a hemisphere that only the format shows counts as if typed', async () => {
    const weights = [
      formatted(1.234, '0.0" kg"'),
      formatted(1.5, '0" kg"'),
      formatted(2, 'General\\ "kg"'),
      formatted(30, '0.0\\ \\g'),
    ]
    await expectValues(format, 'Peso', weights, [1234, 1500, 2000, 30])
    await expectValues(
      format,
      'Peso',
      [formatted(1200.5, '#,##0.00_);(#,##0.00)'), formatted(5000, '0.00E+00')],
      [1200.5, 5000],
    )
    await expectError(format, 'Peso', formatted(3.5, '0.0" cm"'), /unidade de comprimento/)
    await expectValues(
      format,
      'Latitude',
      [
        formatted(22.5, '0.00"°S"'),
        formatted(-22.5, '0.0"°N";0.0"°S"'),
        formatted(-22.5, '0.0" graus"'),
        formatted(22.5 / 24, '[h]"°"mm"´"ss" S"'),
      ],
      -22.5,
    )
    const { aliquot } = await checkSheets(format, {
      Alíquotas: table({ Volume: formatted(1.125, '0.0" mL"'), 'ID da amostra': 'S', Alíquota: 1 }),
    })
    expect(aliquot).toMatchObject([{ sample_size_value_volume: 1.125, sample_size_unit_volume: 'mL' }])
  })

  test('a code that Excel took for a number is an error, or a warning where only zeros may be lost', async () => {
    await expectError(format, ID, formatted(891_000, '0.00E+00'), /transformou este código em 8.91E\+5/)
    await expectError(format, ID, formatted(0.5, 'h:mm'), /transformou este código em 12:00:00/)
    const { warnings } = await expectValues(format, ID, [15.32323], '15.32323')
    expect(warnings).toEqual([expect.stringContaining('zeros do fim')])
  })

  test('the 1904 system gives the same day', async () => {
    const file = await fileOf(
      format,
      { Hospedeiros: hostRows({ [DATE]: formatted(43164 - 1462, 'dd/mm/yyyy') }) },
      (book) => {
        book.Workbook = { WBProps: { date1904: true } }
      },
    )
    expect((await checkFile(file)).host[0].event_date).toBe('2018-03-05')
  })

  test('date cells that are all before the 13th, among dates left as text, get a note', async () => {
    const result = await column(format, DATE, [formatted(43164, 'dd/mm/yyyy'), '9/28/2018'])
    expect(notes(result, 'maybe_swapped')).toHaveLength(1)
    const mixed = await column(format, DATE, [formatted(43164, 'dd/mm/yyyy'), '9/28/2018', '3/5/2018'])
    expect(notes(mixed, 'maybe_swapped')).toHaveLength(1)
  })

  test('a numeric id reads as its format shows it, without decimals', () =>
    expectValues(
      format,
      ID,
      [formatted(7, '0.0'), formatted(435, '000000'), formatted(12, '"MZ-"0000')],
      ['7', '000435', 'MZ-0012'],
    ))

  test('what Excel turned into a date, or rounded, is an error', async () => {
    await expectError(format, ID, formatted(43164, 'd-mmm'), /transformou este valor na data 05\/03\/2018/)
    await expectError(format, 'Peso', formatted(43164, 'd-mmm'), /transformou/)
    await expectError(format, ID, 1234567890123456, /15 algarismos/)
  })

  test('an error value is an error', async () => {
    await expectError(format, 'Peso', { t: 'e', v: 0x2a }, /#N\/A/)
    await expectError(format, 'Projeto', { t: 'e', v: 0x17 }, /#REF!/)
    await expectError(format, 'Observações', { t: 'e', v: 0x17 }, /#REF!/)
  })

  test('a hyperlink is its text', () =>
    expectValues(
      format,
      'Projeto',
      [{ t: 's', v: 'Morcegos', l: { Target: 'https://example.org' } }],
      'Morcegos',
    ))
})

test('a failed formula that was saved as text is an error, also where any text would do', async () => {
  await expectError('csv', 'Projeto', '#N/D', /erro #N\/D/)
  await expectError('csv', ID, '#REF!', /erro #REF!/)
  await expectValues('csv', ID, ['#12'], '#12')
})

describe('the XML of a cell', () => {
  const inline = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`
  async function checkXml(header, cells, book = {}) {
    const [headers, ...rows] = hostRows(...cells.map(() => ({ [header]: '' })))
    const body = rows.map((row, index) => `<row>${cells[index]}${row.slice(1).map(inline).join('')}</row>`)
    const xml = `<sheetData><row>${headers.map(inline).join('')}</row>${body.join('')}</sheetData>`
    const result = await checkFile({
      name: 'a.xlsx',
      data: await rawXlsx({ ...book, sheets: [{ name: 'Hospedeiros', xml }] }),
    })
    expect(result.workbook.reader).toBe('scanner')
    return { ...result, values: result.host.map((host) => host[FIELDS[header]]) }
  }

  test.each(['1', 'true'])('date1904="%s" moves serials, and not ISO dates', async (date1904) => {
    const { values } = await checkXml(
      DATE,
      ['<c s="1"><v>41702</v></c>', '<c t="d"><v>2018-03-05T23:30:00Z</v></c>'],
      { date1904, formats: [14] },
    )
    expect(values).toEqual(['2018-03-05', '2018-03-05'])
  })

  test('a formula is its stored result, also 0 and false, and an error without one', async () => {
    const weights = await checkXml('Peso', [
      '<c><f>1-1</f><v>0</v></c>',
      '<c t="str"><f>A1</f><v>12 g</v></c>',
      '<c t="str"><f>""</f><v></v></c>',
      '<c><f>A1</f></c>',
      '<c><f>A1</f><v/></c>',
      '<c t="e"><f>A1</f><v>#N/A</v></c>',
    ])
    expect(weights.values).toEqual([0, 12, undefined])
    expect(weights.errors).toEqual([
      expect.stringMatching(/A5: .*não tem resultado/),
      expect.stringMatching(/A6: .*não tem resultado/),
      expect.stringMatching(/A7: .*#N\/A/),
    ])
    expect((await checkXml('Ectoparasitas', ['<c t="b"><f>1=2</f><v>0</v></c>'])).values).toEqual([false])
  })

  test('rich text, phonetic hints and escapes give the plain text', async () => {
    const strings = [
      '<r><rPr><b/></rPr><t xml:space="preserve">asa </t></r><r><t>&amp; pé</t></r><rPh sb="0" eb="1"><t>x</t></rPh>',
      '<t>um_x000D_\ndois _x005F_x000D_ &#231;</t>',
    ]
    const { values } = await checkXml(
      'Observações',
      ['<c t="s"><v>0</v></c>', '<c t="s"><v>1</v></c>', inline('a &lt; b')],
      { strings },
    )
    expect(values).toEqual(['asa & pé', 'um\ndois _x000D_ ç', 'a < b'])
  })
})
