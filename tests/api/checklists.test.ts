import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { startTestServer } from '../support/server.ts'
import { SKIP_TEST_DATA, testData } from '../support/test-data.ts'

let server, admin

beforeAll(async () => {
  server = await startTestServer()
  admin = await server.signIn({ is_staff: true })
})
afterAll(() => server.close())

function form(name, content, choice?) {
  const body = new FormData()
  body.append('file', new File([content], name))
  if (choice) body.append('choice', typeof choice === 'string' ? choice : JSON.stringify(choice))
  return body
}

const load = (...file) => admin.post('/api/ext/checklists/', form(...file))
const search = async (q) =>
  (await admin.get(`/api/hospedeiros-taxonomia/search/?q=${encodeURIComponent(q)}`)).body.results

describe('loading a checklist', () => {
  const LIST = [
    'Ordem;Família;Espécie;Nome comum;Nome válido',
    'Chiroptera;Pteropodidae;Pteropus vampyrus;raposa-voadora, kalong;',
    'Chiroptera;Desmodontidae;Desmodus rotundus;vampiro;',
    'Chiroptera;Vespertilionidae;Eptesicus furinalis;;Neoeptesicus furinalis',
  ].join('\r\n')

  it('is for administrators', async () => {
    const member = await server.signIn({ is_researcher: true })
    for (const path of ['/api/ext/checklists/', '/api/ext/checklists/preview/']) {
      expect((await member.post(path, form('lista.csv', LIST))).status).toBe(403)
    }
  })

  it('previews without writing, then adds, completes and renames; a second time changes nothing', async () => {
    const preview = await admin.post('/api/ext/checklists/preview/', form('lista.csv', LIST))
    expect(preview.body).toMatchObject({
      counts: { names: 2, synonyms: 1 },
      choice: { kind: 'taxa', group: 'Mammalia' },
      blocker: null,
    })
    expect(await search('pteropus')).toEqual([])

    expect((await load('lista.csv', LIST)).body).toMatchObject({ created: 2, updated: 1 })
    expect(await search('kalong')).toMatchObject([
      {
        scientific_name: 'Pteropus vampyrus',
        vernacular_name: 'raposa-voadora',
        matched_name: 'kalong',
        classe: 'Mammalia',
      },
    ])
    expect(await search('desmodus')).toMatchObject([
      { family: 'Desmodontidae', vernacular_name: 'morcego-vampiro-comum' },
    ])
    expect(await search('Eptesicus furinalis')).toMatchObject([
      {
        scientific_name: 'Neoeptesicus furinalis',
        genus: 'Neoeptesicus',
        vernacular_name: 'morcego-marrom-argentino',
      },
    ])
    expect((await admin.get('/api/ext/checklists/')).body).toContainEqual({
      kind: 'taxa',
      source: 'lista.csv',
      names: 3,
    })

    expect((await load('lista.csv', LIST)).body).toMatchObject({ created: 0, updated: 0 })
  })

  it.each([
    ['an empty file', ['lista.csv', ''], 'vazio'],
    ['a file that is no sheet', ['lista.xlsx', '%PDF-1.7'], 'não é uma planilha'],
    ['a sheet with no names', ['lista.csv', 'a;b\n1;2'], 'coluna do nome científico'],
    ['a sheet that is not there', ['lista.csv', LIST, { sheet: 'Aves' }], 'não tem a aba "Aves"'],
    ['a malformed choice', ['lista.csv', LIST, '{'], 'malformada'],
    ['a file over 50 MB', ['lista.csv', Buffer.alloc(50 * 1024 * 1024 + 1, 'a')], '50MB'],
  ])('refuses %s and says why', async (_case, file, cause) => {
    const { status, body } = await load(...file)
    expect([status, JSON.stringify(body).replaceAll('\\"', '"')]).toEqual([
      400,
      expect.stringContaining(cause),
    ])
  })

  it('asks for the file when there is none', async () => {
    expect((await admin.post('/api/ext/checklists/', {})).body).toEqual({
      file: ['Nenhum arquivo foi enviado.'],
    })
  })
})

describe.skipIf(SKIP_TEST_DATA)('the official checklists (needs BIONABIO_TEST_DATA)', () => {
  const official = async (name, choice?) =>
    (await load(name, readFileSync(testData('checklists', name)), choice)).body
  const stored = async (source) =>
    (await admin.get('/api/ext/checklists/')).body.find((list) => list.source === source).names

  it('loads the 1,971 birds of the CBRO from among its 4,935 rows', async () => {
    expect((await official('aves_CBRO_2021.xlsx')).counts).toMatchObject({
      names: 1971,
      other_ranks: 4935 - 1971,
      problems: 0,
    })
    expect(await stored('aves_CBRO_2021.xlsx, aba Lista Primária')).toBe(1971)
    expect(await search('saira perola')).toMatchObject([
      { scientific_name: 'Tangara cyanomelas', classe: 'Aves', family: 'Thraupidae' },
    ])
  })

  it('loads the 775 mammals of the SBMz, and its 13 exotic ones', async () => {
    expect((await official('mamiferos_SBMz_2022-1.xlsx')).counts).toMatchObject({ names: 775, problems: 0 })
    expect((await official('mamiferos_SBMz_2022-1.xlsx', { sheet: 'EXOTICOS' })).counts).toMatchObject({
      names: 13,
      problems: 0,
    })
    expect(await search('mucura-chichica')).toContainEqual(
      expect.objectContaining({ scientific_name: 'Caluromys philander', classe: 'Mammalia' }),
    )
  })

  it('loads the 4,496 rows of the CTFB: 4,494 species and 2 synonyms', async () => {
    expect((await official('CTFB_tetrapodes_faunabr.tsv')).counts).toMatchObject({
      names: 4494,
      synonyms: 2,
      problems: 0,
    })
    expect((await search('Mazama bororo'))[0]).toMatchObject({ scientific_name: 'Mazama jucunda' })
  })

  it('loads the 11,273 viruses of the ICTV, and its 1,656 renames', async () => {
    expect(await official('ICTV_MSL38_2022.xlsx')).toMatchObject({
      kind: 'pathogens',
      counts: { names: 11273, problems: 0 },
    })
    // With the 72 orders, 264 families, 182 subfamilies, 2,818 genera and 84 subgenera that its own count gives.
    expect(await stored('ICTV_MSL38_2022.xlsx, aba MSL')).toBe(11273 + 72 + 264 + 182 + 2818 + 84)
    expect((await admin.get('/api/ext/pathogens/?q=Human coronavirus 229E')).body.results[0].groups).toEqual([
      'Duvinacovirus',
      'Alphacoronavirus',
      'Orthocoronavirinae',
      'Coronaviridae',
      'Nidovirales',
    ])
    expect((await official('ICTV_MSL38_2022.xlsx', { sheet: 'Taxa Renamed in MSL38' })).counts).toMatchObject(
      { synonyms: 1656, problems: 0 },
    )
    const { body } = await admin.get(
      '/api/diagnostics/patogenos/search/?category=virus&search=Hepacivirus%20N',
    )
    expect(body.results[0]).toMatchObject({ scientific_name: 'Hepacivirus bovis', type: 'Vírus' })
  })
})
