import { afterAll, beforeAll, expect, it } from 'vitest'
import { boxKey } from '../../electron/domain/catalogue/identifiers.ts'
import { BUILT_IN_VOCABULARIES } from '../../electron/domain/catalogue/vocabularies.ts'
import { STARTER_TAXA } from '../../electron/domain/taxonomy/starter-taxa.ts'
import { checkOf, freeSlots, planEntry } from '../../renderer/features/entry/plan.ts'
import { readAnimal, readHeader } from '../../renderer/features/entry/read-animal.ts'
import { labelBatches, toChanges } from '../../renderer/features/entry/to-changes.ts'
import { listsOf } from '../../renderer/ui/grid/lists.ts'
import { startTestServer } from '../support/server.ts'

const KITS = '/api/ext/kits/'
const BOXES = [1, 2].map((number) => ({ freezer: 'F1', rack: null, box: `Cx ${number}` }))
const BLOOD = {
  material_sample: 'Sangue',
  transport: 'gelo_seco',
  tubes: 2,
  sample_size_value_volume: 50,
  sample_size_unit_volume: 'uL',
  preparations: 'etanol',
  pathway: 'mesma_instituicao',
  boxes: BOXES,
}
const KIT = {
  name: 'Morcegos',
  columns: ['life_stage'],
  samples: [BLOOD, { ...BLOOD, material_sample: 'swab_oral', tubes: 1 }],
}
const HEADER = {
  institution_code: 'INST',
  event_date: '05/03/2024',
  state_province: 'SP',
  municipality: 'Campinas',
  place_name: 'Gruta',
  decimal_latitude: '-22,9',
  decimal_longitude: '-47,06',
  vitality: 'vivo',
  sis_bio: '123',
  recorded_by: 'Equipe Fictícia',
}
const lists = listsOf(BUILT_IN_VOCABULARIES, STARTER_TAXA)
const bat = (id, cells = {}) => ({
  other_catalog_numbers: id,
  scientific_name: 'Desmodus rotundus',
  sex: 'f',
  ...cells,
})

function planOf(rows, { samples = [], free = new Map(), ids = [], captures = [], form = HEADER } = {}) {
  const setting = {
    header: readHeader(form, lists),
    samples,
    lists,
    columns: rows.flatMap(Object.keys),
    readLabel: () => null,
  }
  const animals = rows.map((cells, key) => readAnimal({ key, cells }, setting))
  return planEntry(animals, samples, free, { ids: new Map(ids), captures: new Map(captures) })
}

let server, owner, mate, other
beforeAll(async () => {
  server = await startTestServer()
  ;[owner, mate, other] = [await server.signIn(), await server.signIn(), await server.signIn()]
  await server.formGroup(owner, mate)
})
afterAll(() => server.close())

it('shares a kit within a work group, refuses a stale save, and keeps its history', async () => {
  const { body: kit } = await owner.post(KITS, { ...KIT, name: 'Roedores' })
  expect(kit.samples[0]).toMatchObject({ material_sample: 'sangue', sample_size_unit_volume: 'μL' })
  expect((await mate.get(KITS)).body.results).toEqual([kit])
  expect((await other.get(KITS)).body.results).toEqual([])
  expect((await mate.post(KITS, { ...KIT, name: 'roedores' })).body.name[0]).toContain('já tem um kit')
  expect((await mate.put(`${KITS}${kit.id}/`, { ...kit, columns: ['notes'] })).body).toMatchObject({
    version: 2,
    columns: ['notes'],
  })
  expect((await owner.put(`${KITS}${kit.id}/`, kit)).status).toBe(409)
  await owner.delete(`${KITS}${kit.id}/`)
  expect((await mate.get(KITS)).body.results).toEqual([])
  const events = await server.ctx.db.read
    .selectFrom('history')
    .selectAll()
    .where('entity', '=', 'kit')
    .orderBy('id')
    .execute()
  expect(events.map(({ action, user_id }) => [action, user_id])).toEqual([
    ['create', owner.user.id],
    ['update', mate.user.id],
    ['delete', owner.user.id],
  ])
})

it.each([
  [[{ ...BLOOD, material_sample: 'lava' }], 'não é uma opção'],
  [[BLOOD, { ...BLOOD, material_sample: 'sangue' }], 'já está no kit'],
  [[{ ...BLOOD, boxes: [] }], 'Informe o local'],
])('refuses a kit that could not be saved with: %#', async (samples, cause) => {
  const { status, body } = await owner.post(KITS, { ...KIT, samples })
  expect([status, JSON.stringify(body)]).toEqual([400, expect.stringContaining(cause)])
})

it('fills the boxes in order, skips an unticked sample, says when they are full, and saves what it showed', async () => {
  const { samples } = (await owner.post(KITS, KIT)).body
  const free = new Map()
  for (const box of BOXES) {
    await owner.post('/api/ext/storage/boxes/', { ...box, rows: 2, columns: 2 })
    free.set(boxKey(box), freeSlots({ box: { ...box, rows: 2, columns: 2 }, tubes: [] }))
  }
  const rows = [
    bat('M1', { individual_mark: 'AN 77', reproductive_state: 'grávida', gal_number: '240512345678' }),
    {},
    bat('M2', { 'take:swab_oral:': 'não' }),
    bat('M3'),
  ]
  const tooMany = planOf([...rows, bat('M4')], { samples, free })
  expect(tooMany.rows[4].problems['take:sangue:'].message).toContain('F1 › Cx 2 está cheia')

  const plan = planOf(rows, { samples, free })
  expect(plan.counts).toEqual({ hosts: 3, samples: 5, tubes: 8 })
  expect(checkOf(plan.rows[2]).shown['take:sangue:']).toBe('Cx 1 › B2, Cx 2 › A1')
  const save = (sent) => owner.post('/api/ext/changes/', { changes: sent.map(({ change }) => change) })
  const sent = toChanges(plan, HEADER.recorded_by)
  const { body } = await save(sent)
  const [ids] = labelBatches(sent, body.ids)
  const { results } = (await owner.get(`/api/ext/storage/tubes/?which=aliquots&ids=${ids}`)).body
  expect(
    results.map(
      (tube) => `${tube.host_code} ${tube.material} ${tube.box} ${tube.box_position} ${tube.event_date}`,
    ),
  ).toEqual(
    [
      'M1 Sangue Cx 1 A1',
      'M1 Sangue Cx 1 A2',
      'M1 Swab oral Cx 1 B1',
      'M2 Sangue Cx 1 B2',
      'M2 Sangue Cx 2 A1',
      'M3 Sangue Cx 2 A2',
      'M3 Sangue Cx 2 B1',
      'M3 Swab oral Cx 2 B2',
    ].map((tube) => `${tube} 2024-03-05`),
  )
  expect((await owner.get(`/api/hospedeiros/${body.ids[0]}/`)).body).toMatchObject({
    reproductive_state: 'prenhe',
    pathway: 'solto',
    sis_bio: '123',
  })
  expect((await owner.get('/api/registros/?search=240512345678')).body.count).toBe(2)
  expect((await save(toChanges(plan, HEADER.recorded_by))).status).toBe(400)

  const known = (
    await other.post('/api/ext/entry/known/', {
      host_keys: [plan.rows[0].animal.idKey, 'livre'],
      marks: ['an-077'],
    })
  ).body
  const next = planOf(
    [
      bat('m1'),
      bat('M5', { individual_mark: 'an-077' }),
      bat('M6', { individual_mark: 'AN77', scientific_name: 'Artibeus lituratus' }),
      bat('M5'),
    ],
    {
      ids: known.taken.map(({ key, catalog_number }) => [key, catalog_number]),
      captures: [['AN77', known.captures]],
    },
  )
  expect(next.rows.map((row) => row.recaptureOf)).toEqual([
    undefined,
    'M1 (05/03/2024)',
    undefined,
    undefined,
  ])
  expect(next.rows[0].problems.other_catalog_numbers.message).toContain('já existe')
  expect(next.rows[2].problems.individual_mark.message).toContain('que é Desmodus rotundus')
  expect(next.rows[3].problems.other_catalog_numbers.message).toContain('linha 2')
})

it("gives an animal from elsewhere none of the header's narrower places", () => {
  const { rows } = planOf([
    bat('A', { municipality: 'campinas' }),
    bat('B', { municipality: 'Itu' }),
    bat('C', { decimal_latitude: '-23' }),
  ])
  expect(rows[0].animal.values).toMatchObject({ place_name: 'Gruta', decimal_latitude: -22.9 })
  expect(Object.keys(rows[1].animal.values).filter((name) => /place_name|decimal/.test(name))).toEqual([])
  expect(rows[2].animal.values.decimal_longitude).toBeUndefined()
  expect(rows[2].animal.ofHeader.decimal_longitude.message).toContain('juntas')
})

it('asks once, in the header, for what every row lacks', () => {
  const plan = planOf([bat('A'), bat('B')], { form: { ...HEADER, event_date: '' } })
  expect(plan.ofHeader).toEqual({ event_date: { level: 'error', message: 'Data de captura é obrigatória' } })
  expect(plan.rows.map(({ problems }) => problems)).toEqual([{}, {}])
})
