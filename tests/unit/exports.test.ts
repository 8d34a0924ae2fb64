import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { Readable } from 'node:stream'
import { describe, expect, onTestFinished, test } from 'vitest'
import { writeFileAtomically } from '../../electron/client/atomic-file.ts'
import { requestBaseExport } from '../../electron/client/exports.ts'
import { openSession } from '../../electron/client/session.ts'
import { BUILT_IN_VOCABULARIES } from '../../electron/domain/catalogue/vocabularies.ts'
import { fallsUnder, placePublisher } from '../../electron/domain/exports/rounding.ts'
import { exportRequestSchema } from '../../electron/domain/exports/schemas.ts'
import { today } from '../../electron/domain/parse/date.ts'
import { workbookFromBatches } from '../../electron/sheets/write/from-batches.ts'
import { zipped } from '../../electron/sheets/write/zip.ts'
import { sheetsOf, unzipped } from '../support/exports.ts'
import { scratchFolder } from '../support/scratch.ts'
import { BASE_ACCOUNT, startTokenServer } from '../support/token-server.ts'

describe('on a base server', () => {
  const EXPORT = '/api/data-import/export-database/'

  async function exportFrom(routes, request) {
    const server = await startTokenServer(routes)
    onTestFinished(() => server.close())
    const { api } = await openSession({ server: server.url, ...BASE_ACCOUNT })
    const content = await requestBaseExport(api, exportRequestSchema.parse(request))
    return { seen: server.seen.at(-1), bytes: content && (await buffer(Readable.from(content))) }
  }

  test.each([1, 5000])('a JSON export of %i rows is not mistaken for a task', async (length) => {
    const data = { hospedeiros: Array.from({ length }, (_, id) => ({ id })) }
    const { seen, bytes } = await exportFrom({ [EXPORT]: () => [200, data] }, { format: 'json' })
    expect(JSON.parse(bytes)).toEqual(data)
    expect(JSON.parse(seen.body)).toMatchObject({ format: 'json' })
  })

  test('a task is never saved as a file, even where none was asked for', async () => {
    expect((await exportFrom({ [EXPORT]: () => [200, { task_id: 'abc' }] }, {})).bytes).toBeNull()
  })

  test("a filtered export uses the list's call, and is compressed here", async () => {
    const request = { filters: { search: 'morcego', filtro_responsavel: 'todas' }, compressed: true }
    const { seen, bytes } = await exportFrom({ '/api/registros/export/': () => [200, 'conteúdo'] }, request)
    expect(String(seen.query)).toBe('format=excel&search=morcego')
    expect(String((await unzipped(bytes))[`registros_${today()}.xlsx`])).toBe('conteúdo')
  })

  test.each([
    [{}, 'Funcionalidade de export ainda não implementada no backend.'],
    [{ format: 'dwca' }, 'Este servidor só exporta nos formatos Excel, CSV e JSON.'],
  ])('%o that the server lacks says so', async (request, message) => {
    await expect(exportFrom({}, request)).rejects.toThrow(message)
  })

  test('checked rows of a flat sheet become a workbook whose sheets refer to each other', async () => {
    const batch = (entity, fields, row) => ({ entity, sheet: 'Plan1', fields, columns: [], rows: [row] })
    const workbook = await workbookFromBatches(
      [
        batch('host', ['other_catalog_numbers', 'institution_code'], [1, 2, null, '007', 'INST']),
        batch('sample', ['material_sample', 'extras'], [2, 2, 1, 'sangue', { cor: 'azul' }]),
        batch('diagnosis', ['sample_attribute'], [3, 2, 2, 'positivo']),
      ],
      BUILT_IN_VOCABULARIES,
    )
    const {
      Amostras: [sample],
      Diagnósticos: [diagnosis],
    } = await sheetsOf(workbook)
    expect(sample).toMatchObject({
      Hospedeiro: '007',
      'Instituição do hospedeiro': 'INST',
      'ID da amostra': expect.any(String),
      'Outros dados: cor': 'azul',
    })
    expect(diagnosis).toEqual({ 'ID da amostra': sample['ID da amostra'], Resultado: 'Positivo' })
  })
})

test.each(['~$dados.xlsx', '.~lock.dados.xlsx#'])(
  'a file that is open, as %s shows, is not replaced',
  async (lock) => {
    const folder = scratchFolder()
    const path = join(folder, 'dados.xlsx')
    writeFileSync(join(folder, lock), '')
    await writeFileAtomically(path, 'anterior')
    await expect(writeFileAtomically(path, 'novo')).rejects.toThrow(
      'está aberto em outro programa, como o Excel',
    )
    expect(readFileSync(path, 'utf8')).toBe('anterior')
  },
)

test('a zip fails when one of its entries does', async () => {
  function* broken() {
    yield 'início'
    throw new Error('lost')
  }
  await expect(buffer(zipped([{ name: 'a', content: broken() }]))).rejects.toThrow('lost')
})

describe('rounding', () => {
  test.each([
    ['Panthera onca', 'panthera', true],
    ['Panthera onca palustris', 'Panthera onca', true],
    ['Myotis cf. ruber', 'Myotis ruber', true],
    ['Myotis (Pizonyx) ruber', 'Myotis ruber', true],
    ['Myotis ruber', 'Myotis sp.', true],
    ['Leopardus wiedii', 'Leopardus wiedi', true],
    ['Pantera onca', 'Panthera', true],
    ['Myotis nigricans', 'Myotis ruber', false],
    ['Pantherophis guttatus', 'Panthera', false],
  ])('%s under %s is %s', (name, taxon, expected) => {
    expect(fallsUnder(name, taxon)).toBe(expected)
  })

  test('covers a host first identified as a listed species, and every host when none is listed', () => {
    const host = {
      scientific_name: 'Puma concolor',
      original_scientific_name: 'Panthera onca',
      decimal_latitude: -0.004,
      decimal_longitude: -47.056,
      place_name: 'Toca',
    }
    const rounded = { latitude: 0, longitude: -47.06, placeName: null, uncertainty: 788 }
    expect(placePublisher({ roundTo: 2, roundedTaxa: ['Panthera onca'] })(host)).toMatchObject(rounded)
    expect(placePublisher({ roundTo: 2, roundedTaxa: [] })(host)).toMatchObject(rounded)
    expect(placePublisher({ roundTo: 2, roundedTaxa: ['Leopardus'] })(host)).toMatchObject({
      longitude: -47.056,
      placeName: 'Toca',
      statement: null,
    })
  })
})
