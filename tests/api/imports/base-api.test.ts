import { readFileSync } from 'node:fs'
import ExcelJS from 'exceljs'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { exported } from '../../support/exports.ts'
import {
  aliquot,
  asUpload,
  diagnosis,
  host,
  imported,
  sample,
  tableOf,
  uploaded,
} from '../../support/imports.ts'
import { labWorkbook } from '../../support/lab-workbook.ts'
import { seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

const HEADERS = ['ID Hospedeiro', 'Instituição', 'Espécie', 'UF', 'Município', 'Data de captura']
const row = (id, date = '05/03/2024') => [id, 'INST', 'Desmodus rotundus', 'SP', 'Campinas', date]
const validate = (bytes, name?) => owner.post('/api/data-import/validate/', asUpload(bytes, name))

function workbookOf(sheets) {
  const workbook = new ExcelJS.Workbook()
  for (const [name, rows] of Object.entries(sheets)) workbook.addWorksheet(name).addRows(rows)
  return workbook.xlsx.writeBuffer()
}

test('validation writes nothing; the import writes the valid rows and places each error', async () => {
  const foreign = await seedRecord(server, await server.signIn())
  const bytes = await workbookOf({
    Hospedeiros: [HEADERS, row('V1'), row('V2', '31/02/2024'), row(foreign.host.other_catalog_numbers)],
    Amostras: [
      ['Hospedeiro', 'Tipo de amostra'],
      ['V1', 'Sangue'],
      ['V2', 'Sangue'],
    ],
  })
  const { body } = await validate(bytes)
  expect(body.valid).toBe(false)
  expect(body.errors.map((error) => error.split(': ')[0])).toEqual([
    'Hospedeiros!F3',
    'Hospedeiros!A4',
    'Amostras!A3',
  ])
  expect(await tableOf(server, 'hosts')).toHaveLength(1)
  expect(await server.ctx.db.live.read.selectFrom('import_batches').select('number').execute()).toEqual([])

  expect(await uploaded(owner, bytes)).toMatchObject({
    status: 'completed',
    import_summary: {
      stats: { total_processed: 5, total_created: 2, total_updated: 0, total_errors: 3 },
      details: {
        hospedeiros: { created: 1, errors: body.errors.slice(0, 2) },
        amostras: { created: 1 },
        laboratorios: { errors: [] },
      },
      sheet_errors: [],
    },
    summary: { totals: { created: 2, updated: 0, errors: 3 } },
  })

  expect((await validate(await workbookOf({ Hospedeiros: [HEADERS, row('V1')] }))).body).toEqual({
    valid: true,
    errors: [],
  })
  const conflict = await uploaded(
    owner,
    await workbookOf({ Hospedeiros: [HEADERS, row('V1', '06/03/2024')] }),
  )
  expect(conflict.results.hospedeiros).toMatchObject({
    updated: 0,
    errors: [expect.stringMatching(/^Hospedeiros!F2: Conflito/)],
  })
})

test('rows that are left out and doubtful values are named, and stop nothing', async () => {
  const bytes = await workbookOf({
    Hospedeiros: [
      [...HEADERS, 'Peso'],
      [...row('Z1'), 0],
      ['TOTAL', ...row('').slice(1, 5), null, 0],
    ],
  })
  const warnings = [
    'Hospedeiros: A linha 3 fica de fora: é de totais ou médias.',
    expect.stringContaining('Hospedeiros!G2: Peso é 0'),
  ]
  expect((await validate(bytes)).body).toEqual({ valid: true, errors: [], warnings })
  expect(await uploaded(owner, bytes)).toMatchObject({ results: { hospedeiros: { created: 1 } }, warnings })
})

test('a file that cannot be imported gets a message that names the cause', async () => {
  const sound = Buffer.from(
    await workbookOf({
      Hospedeiros: [
        [...HEADERS, 'Cor do pelo'],
        [...row('W1'), 'parda'],
      ],
    }),
  )
  expect((await validate(sound, 'dados.csv')).body).toEqual({
    detail: 'Formato de arquivo inválido. Use arquivos Excel (.xlsx ou .xls)',
    code: 'INVALID_FILE_TYPE',
  })
  expect((await validate(Buffer.alloc(50 * 1024 * 1024 + 1))).body.code).toBe('FILE_TOO_LARGE')
  expect((await owner.post('/api/data-import/', {})).body).toEqual({ file: ['Nenhum arquivo foi enviado.'] })
  expect((await validate(sound)).body.errors).toEqual([
    expect.stringContaining('Hospedeiros!G1: A coluna "Cor do pelo"'),
  ])
  expect(await uploaded(owner, sound.subarray(0, 2000))).toMatchObject({
    status: 'failed',
    import_summary: { sheet_errors: [{ message: expect.stringContaining('incompleto') }] },
  })
  const flat = await workbookOf({
    Campo: [
      [...HEADERS, 'Tipo de amostra'],
      [...row('W2'), 'Sangue'],
    ],
  })
  expect((await uploaded(owner, flat)).status).toBe('failed')
})

test('an export imports into an empty database as the same rows and ids, and into its own as no change', async () => {
  const [source, target] = [await startTestServer(), await startTestServer()]
  onTestFinished(() => Promise.all([source.close(), target.close()]))
  const [author, receiver] = [await source.signIn(), await target.signIn()]
  await uploaded(author, readFileSync((await labWorkbook({ hosts: 30 })).path))
  await seedRecord(source, author, {
    host: { extras: { cor: 'parda' }, scientific_name: 'Myotis sp.' },
    sample: { tags: ['a', 'b'] },
  })
  await source.ctx.db.write(({ db }) =>
    db.updateTable('hosts').set({ family: null }).where('id', '=', 1).execute(),
  )
  await imported(author, {
    host: [host('E1', { event_date: '2009' })],
    sample: [sample('E1', null), sample('E1', 'E1-A')],
    aliquot: [aliquot('E1-A', 3, { freezer: 'F1', box: 'C1', box_position: 'B7' })],
    diagnosis: [
      diagnosis('E1-A', { diagnostico_id: 'D1' }),
      diagnosis('E1-A', { supersedes: 'D1', patogeno_scientific_name: 'Agente fictício' }),
    ],
  })

  const workbook = await exported(author, { format: 'excel' })
  expect((await uploaded(receiver, workbook)).summary.totals).toMatchObject({ updated: 0, errors: 0 })
  const [sent, received] = [
    await exported(author, { format: 'json' }),
    await exported(receiver, { format: 'json' }),
  ]
  expect(sent.hospedeiros).toHaveLength(32)
  expect(received).toEqual(sent)
  expect((await uploaded(author, workbook)).summary.totals).toEqual({ created: 0, updated: 0, errors: 0 })
})
