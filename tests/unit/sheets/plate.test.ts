import { readFileSync } from 'node:fs'
import ExcelJS from 'exceljs'
import { describe, expect, test } from 'vitest'
import { showPlate } from '../../../electron/cli/plate-file.ts'
import { readPlate } from '../../../electron/sheets/plate/read-plate.ts'
import { cfxSetup, quantStudioSetup } from '../../../electron/sheets/plate/setup.ts'
import { SKIP_TEST_DATA, testData } from '../../support/test-data.ts'

const file = (lines, { name = 'placa.csv', end = '\r\n', encoding = 'utf8' } = {}) => ({
  name,
  bytes: Buffer.from(lines.join(end) + end, encoding),
})
const read = async (source, columns?) => (await readPlate(source, columns)).results
const brief = async (source, columns?) =>
  (await read(source, columns)).map(({ well, target, dye, cq }) => `${well} ${target ?? dye} ${cq}`)

describe.skipIf(SKIP_TEST_DATA)('real exports', () => {
  test.each([
    ['ab-steponeplus.xls', 96, 96, 0, 'E1', 'geneE', 24.9415],
    ['ab-qs6-presence-absence.txt', 96, 48, 28, 'D12', 'TGFb', 27.989],
    ['ab-qs6-standard-curve.xlsx', 58, 58, 3, 'D7', 'Target 1', 17.2256],
    ['ab-da2-qs7pro.xlsx', 24, 12, 16, 'L4', 'DEF', 33.0613],
    ['ab-diomni4-presence-absence.xlsx', 8, 4, 7, 'A1', 'T4', 39.54],
    ['cfx-maestro-fam.csv', 48, 24, 0, 'D6', 'VIC', 20.9103],
    ['cfx-manager-two-targets.csv', 96, 96, 16, 'H12', 'Retnla', 35.2128],
    ['lc480-96.txt', 96, 96, 6, 'E1', 'SYBR Green I / HRM Dye', 13.9],
    ['rdes-example.tsv', 90, 90, 35, 'H10', 'GPR15', 28.189],
  ])('%s gives the values that other tools read', async (name, count, wells, without, well, target, cq) => {
    const { results } = JSON.parse(await showPlate(testData('instruments', name), true))
    expect(results).toHaveLength(count)
    expect(new Set(results.map((each) => each.well)).size).toBe(wells)
    expect(results.filter((each) => each.cq === null)).toHaveLength(without)
    const found = results.find((each) => each.well === well && each.target === target)
    expect(Object.keys(found)).toEqual(['well', 'target', 'sample', 'cq'])
    expect(found.cq).toBeCloseTo(cq, 3)
  })

  test.each([
    ['cfx-manager-endpoint.xlsx', /End Point.*Quantification Cq Results/],
    ['rdml-stepone.rdml', /RDML.*"Results"/],
  ])('%s is refused under any name, with the export to choose', async (name, message) => {
    const bytes = readFileSync(testData('instruments', name))
    await expect(readPlate({ name: 'placa.xlsx', bytes })).rejects.toThrow(message)
  })
})

describe('synthetic layouts', () => {
  test.each(['Cт', 'C_', 'C?'])(
    'a 7500 table under %s takes neither the mean nor unused wells',
    async (ct) => {
      const lines = [
        '* Block Type = 96alum',
        '* Instrument Type = sds7500',
        '',
        '[Results]',
        `Well\tSample Name\tTarget Name\tTask\tReporter\t${ct} Mean\t${ct}\t${ct} SD`,
        'A1\tT1\tRABV\tUNKNOWN\tFAM\t24,5\t24,512\t0,1',
        'A2\tT1\tRABV\tUNKNOWN\tFAM\t24,5\tUndetermined\t0,1',
        'A3\t\t\t\t\t\t\t',
        '14\tCN\tRABV\tNTC\tFAM\t\tUNDETERMINED\t',
        '',
        'Analysis Type\tSingleplex',
        '[Amplification Data]',
        'Well\tCycle\tTarget Name\tRn\tDelta Rn\tA\tB',
        'A1\t1\tRABV\t1\t1\t1\t30',
      ]
      const source = file(lines, { name: 'a.txt', end: '\r' })
      expect(await brief(source)).toEqual(['A1 RABV 24.512', 'A2 RABV null', 'B2 RABV null'])
      expect((await read(source))[2]).toMatchObject({ sample: 'CN', dye: 'FAM', task: 'negative' })
    },
  )

  test('a Rotor-Gene file gives each channel its own results', async () => {
    const channel = (dye, first, comment) => [
      `"Quantitative analysis of Cycling A.${dye} (Page 1)"`,
      '"Threshold";",04"',
      '"No.";"Color";"Name";"Type";"Ct";"Ct Comment";"Rep. Ct"',
      `"1";"255";"Morcego ç";"Unknown";"${first}";"";"20,1"`,
      `"2";"255";"CN";"NTC";"";"${comment}";"20,1"`,
      '',
    ]
    const source = file(
      [...channel('FAM', '21,37', 'NEG (NTC)'), ...channel('JOE', '30,5', 'NEG (Multi Ct)')],
      {
        encoding: 'latin1',
      },
    )
    expect(await brief(source)).toEqual(['1 FAM 21.37', '2 FAM null', '1 JOE 30.5', '2 JOE null'])
    expect((await read(source)).map(({ doubted }) => doubted)).toEqual([false, false, false, true])
    expect((await read(source))[0].sample).toBe('Morcego ç')
  })

  test("a Rotor-Gene's mean is no Ct, and a channel that lost its title is not dropped", async () => {
    const table = (ct) => `No.;Name;Type;Ct;Rep. Ct\n1;T1;Unknown;${ct};20,1\n2;T1;Unknown;;20,1`
    const text = `${table('20,1')}\nQuantitative analysis of Cycling A.JOE\n${table('30,5')}`
    await expect(readPlate({ text })).rejects.toThrow(/linha 2.*de que alvo ou canal/)
    await expect(readPlate({ text: table('20,1') }, { well: 0, cq: 4 })).rejects.toThrow('média')
  })

  test('an empty Ct among Undetermined ones is doubted, as when the Omit column was deleted', async () => {
    const text = 'Well\tSample\tTarget\tCT\nA1\tT1\tN\t\nA2\tT2\tN\tUndetermined'
    expect((await read({ text })).map(({ doubted }) => doubted)).toEqual([true, false])
    expect((await read({ text: text.replace('Undetermined', '25') }))[0].doubted).toBe(false)
  })

  test('a header that was sorted in among the wells is refused, but not a number in a line above it', async () => {
    const table = 'Sample;Well;Ct\nT1;A2;Undetermined'
    await expect(readPlate({ text: `M1;A1;25\n${table}` })).rejects.toThrow(/linha 1.*acima do cabeçalho/)
    expect(await brief({ text: `Placa;3;40\n${table}` })).toEqual(['A2 null null'])
  })

  const CFX = [
    ';Well;Fluor;Target;Content;Sample;Cq;Cq Mean;Set Point',
    ';A01;FAM;;Unkn;T1;31,368;31,368;60',
    ';A01;HEX;;Unkn;T1;NaN (Não é um número);0;60',
    ';B12;FAM;;Pos Ctrl;CP;22,5;22,5;60',
  ]

  test('a CFX on a Brazilian Windows has decimal commas, and the dye for a target', async () => {
    expect(await brief(file(CFX))).toEqual(['A1 FAM 31.368', 'A1 HEX null', 'B12 FAM 22.5'])
  })

  test('a comma-separated export that Excel saved with each line in one cell reads the same', async () => {
    const lines = [',Well,Fluor,Sample,Cq,Cq Mean', ',A01,FAM,"T1, swab",31.368,31', ',A02,FAM,T2,NaN,31']
    const book = new ExcelJS.Workbook()
    book.addWorksheet('placa').addRows(lines.map((line) => [line]))
    const quoted = ['Well","Fluor","Cq', 'A01","FAM","31.368', 'A02","FAM","NaN']
    for (const source of [
      file(quoted.map((line) => `"${line.replaceAll('"', '""')}"`)),
      file(lines.map((line) => `"${line.replaceAll('"', '""')}"`)),
      { name: 'placa.xlsx', bytes: await book.xlsx.writeBuffer() },
    ])
      expect(await brief(source)).toEqual(['A1 FAM 31.368', 'A2 FAM null'])
  })

  test('a Ct that is struck through omits its well, and is no negative', async () => {
    const book = new ExcelJS.Workbook()
    const sheet = book.addWorksheet('placa')
    sheet.addRows([
      ['Well', 'Target', 'Sample', 'Ct'],
      ['A1', 'N', 'T1', 25],
      ['A2', 'N', 'T2', 'N/A'],
    ])
    sheet.getCell('D2').font = { strike: true }
    expect(await read({ name: 'placa.xlsx', bytes: await book.xlsx.writeBuffer() })).toMatchObject([
      { well: 'A1', omitted: true },
      { well: 'A2', omitted: false, cq: null },
    ])
  })

  test('a file cut in its last line is refused, where the line would pass for a negative', async () => {
    const bytes = Buffer.from(CFX.join('\r\n').replace(/22,5.*/, ''))
    await expect(readPlate({ name: 'a.csv', bytes })).rejects.toThrow('incompleto')
  })

  test("Design & Analysis's own verdicts are kept", async () => {
    const results = await read(
      file([
        ...Array.from({ length: 25 }, (_, at) => `# Key ${at}: value; more`),
        '"Well","Well Position","Omit","Sample","Target","Task","Amp Status","Cq","Cq Mean"',
        '"1","A1","false","T1","N","UNKNOWN","AMP","20.5","20.5"',
        '"2","A2","false","T2","N","UNKNOWN","INCONCLUSIVE","33.1","33.1"',
        '"3","A3","false","T3","N","UNKNOWN","NO_AMP","12.0","12.0"',
        '"4","A4","false","T4","N","UNKNOWN","NO_AMP","Undetermined",""',
        '"5","A5","true","T5","N","UNKNOWN","AMP","25","25"',
      ]),
    )
    expect(results.filter(({ doubted }) => doubted).map(({ well }) => well)).toEqual(['A2', 'A3'])
    expect(results.filter(({ omitted }) => omitted).map(({ well }) => well)).toEqual(['A5'])
  })
})

describe('any other table', () => {
  const text =
    'Placa de março\nLugar\tGene\tCiclo\tCiclo médio\nA1\tN\t\t30\nA1\tE\t27,125\t30\nb02\tN\t-\t30'

  test('offers its columns, and is read by those that the person points out', async () => {
    expect(await readPlate({ text })).toMatchObject({
      problem: 'columns',
      columns: ['Lugar', 'Gene', 'Ciclo', 'Ciclo médio'],
      preview: { 0: ['A1', 'N', '', '30'] },
    })
    expect(await brief({ text }, { well: 0, target: 1, cq: 2 })).toEqual([
      'A1 N null',
      'A1 E 27.125',
      'B2 N null',
    ])
    await expect(readPlate({ text }, { well: 0, target: 1, cq: 3 })).rejects.toThrow('média')
  })

  test.each([
    [
      'Lugar;Que;Ciclo\nA1;Alfa;30,5\nA1;Beta;-\nA1;CI;26\nH11;Beta;33\nH12;Alfa;24\nH12;Beta;25',
      'A1 Alfa 30.5',
    ],
    ['Tubo;Que;Ciclo\n1;RP;30,5\n1;N1;-\n1;N2;26\n2;RP;30,5\n2;N1;-\n2;N2;26', '1 RP 30.5'],
    ['1;RP;-\n1;N1;-\n1;N2;26', '1 RP null'],
    ['[Setup]\nWell;Gene\nA1;N\n[Results]\nWell;Gene;Ct;Cq\nA1;N;20;21', 'A1 N 20'],
  ])('%j starts at its first result', async (text, first) => {
    expect((await brief({ text }, { well: 0, target: 1, cq: 2 }))[0]).toBe(first)
  })

  test('a mistyped well in the first row is refused, and is no header', async () => {
    const text = 'Al\t20,5\nA2\t25,5\nA3\t-'
    await expect(readPlate({ text }, { well: 0, cq: 1 })).rejects.toThrow('"Al" não é um poço')
  })

  test('a paste with no header keeps its first row', async () => {
    expect(await brief({ text: 'A1\t\nA2\t25' }, { well: 0, cq: 1 })).toEqual(['A1 null null', 'A2 null 25'])
  })

  test.each(['Well,Ct,Ct\nA1,20,30', 'Well,Gene,Ct\nA1,N,20\nA1,E,30'])('%j is asked about', async (text) => {
    expect(await readPlate({ text })).toMatchObject({ problem: 'columns' })
  })

  test.each([
    ['A1;N;Invalid', /linha 2.*A1.*"Invalid"/],
    ['A1;N;não informado', /que não é um Ct/],
    ['A1;N;neg?', /que não é um Ct/],
    ['A1;N;27989', /"27989", que não é um Ct. O Excel/],
    ['A1;N;211.877.528.266.099', /ponto decimal por milhar/],
    ['Z9;N;20', /"Z9" não é um poço/],
    ['A1;N;20\nA01;N;30', /A1.*linha 2 e na linha 3/],
    ['A1;N;20\nWell;Target;Ct\nA1;N;Undetermined', /valores diferentes/],
    ['A1;N;;25\nA2;N;20', /mais colunas/],
    ['A1;;', /nenhum poço/],
  ])('%j is refused with its cause', async (rows, message) => {
    await expect(readPlate({ text: `Well;Target;Ct\n${rows}` })).rejects.toThrow(message)
  })
})

test('set-up files list the wells row by row, and the CFX gets one for each channel', () => {
  const wells = [
    { well: 'B2', sample: 'CN', target: 'N, gene', dye: 'FAM', task: 'negative' },
    { well: 'A10', sample: 'T\t1', target: 'N, gene', dye: 'FAM', task: 'unknown' },
    { well: 'A10', sample: 'T\t1', target: '=CI', dye: 'VIC', task: 'unknown' },
  ]
  expect(quantStudioSetup(wells, 24).split('\r\n').toSpliced(1, 1)).toEqual([
    '[Sample Setup]',
    '10\tA10\tT 1\t\t\tN, gene\tUNKNOWN\tFAM\t\t\t',
    "10\tA10\tT 1\t\t\t'=CI\tUNKNOWN\tVIC\t\t\t",
    '26\tB2\tCN\t\t\tN, gene\tNTC\tFAM\t\t\t',
    '',
  ])
  expect(['FAM', 'VIC'].map((channel) => cfxSetup(wells.filter(({ dye }) => dye === channel)))).toEqual([
    'Row,Column,*Target Name,*Sample Name\r\nA,10,"N, gene",T 1\r\nB,2,"N, gene",CN\r\n',
    "Row,Column,*Target Name,*Sample Name\r\nA,10,'=CI,T 1\r\n",
  ])
})
