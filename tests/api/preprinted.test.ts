import { afterAll, beforeAll, expect, it } from 'vitest'
import { catalogNumber } from '../../electron/domain/catalogue/codes.ts'
import { BUILT_IN_VOCABULARIES } from '../../electron/domain/catalogue/vocabularies.ts'
import { STARTER_TAXA } from '../../electron/domain/taxonomy/starter-taxa.ts'
import { afterScan, labelColumn, labelReader } from '../../renderer/features/entry/labels.ts'
import { planEntry } from '../../renderer/features/entry/plan.ts'
import { readAnimal, readHeader } from '../../renderer/features/entry/read-animal.ts'
import { labelBatches, toChanges } from '../../renderer/features/entry/to-changes.ts'
import { listsOf } from '../../renderer/ui/grid/lists.ts'
import { CONFLICTS, enrolQuickly, signInAt, startLaptop, syncQuickly } from '../support/field.ts'
import { startTestServer } from '../support/server.ts'

const [KITS, BATCHES, CHANGES] = ['/api/ext/kits/', '/api/ext/label-batches/', '/api/ext/changes/']
const taken = (material_sample, tubes) => ({
  material_sample,
  tubes,
  transport: 'gelo_seco',
  preparations: 'etanol',
  pathway: 'mesma_instituicao',
  storage_location: 'Botijão',
})
const SAMPLES = [taken('swab_oral', 1), taken('sangue', 2), taken('fezes', 0)]
const lists = listsOf(BUILT_IN_VOCABULARIES, STARTER_TAXA)
const header = readHeader(
  {
    institution_code: 'INST',
    event_date: '05/03/2024',
    state_province: 'SP',
    municipality: 'Campinas',
    vitality: 'vivo',
    recorded_by: 'Equipe Fictícia',
  },
  lists,
)

let server, owner, mate, other
let made = 0
beforeAll(async () => {
  server = await startTestServer()
  ;[owner, mate, other] = [await server.signIn(), await server.signIn(), await server.signIn()]
  await server.formGroup(owner, mate)
})
afterAll(() => server.close())

async function print(animals = 3) {
  const { body: kit } = await owner.post(KITS, { name: `Kit ${++made}`, columns: [], samples: SAMPLES })
  const { body: batch } = await owner.post(BATCHES, { kit: kit.id, animals })
  return { kit, batch, codes: [0, 1, 2].map((at) => catalogNumber(batch.site, batch.first_serial + at)) }
}

/** The grid with no kit chosen, as it would plan these rows now. */
async function planOf(rows, person = owner) {
  const [batches, kits] = [(await person.get(BATCHES)).body.results, (await person.get(KITS)).body.results]
  const readLabel = labelReader(batches, kits)
  const animals = rows.map((cells, key) =>
    readAnimal(
      {
        key,
        cells: {
          other_catalog_numbers: `M-${++made}`,
          scientific_name: 'Desmodus rotundus',
          sex: 'f',
          ...cells,
        },
      },
      { header, samples: [], lists, columns: [], readLabel },
    ),
  )
  return planEntry(animals, [], new Map(), { ids: new Map(), captures: new Map() })
}

const changesOf = (plan) => toChanges(plan, 'Equipe Fictícia').map(({ change }) => change)
const enter = async (rows, person = owner) =>
  person.post(CHANGES, { changes: changesOf(await planOf(rows, person)) })
const scan = async (code, person = owner) =>
  (await person.get(`/api/ext/storage/tubes/find/?code=${code}`)).body
const materialOf = async (code) => (await scan(code)).results.map(({ material }) => material)

async function addSample(host_id, material_sample, person = owner) {
  const { uuid: host } = (await person.get(`/api/hospedeiros/${host_id}/`)).body
  const values = { host, material_sample, transport: 'gelo_seco', recorded_by: 'Equipe', mesmo_captura: true }
  const { body } = await person.post(CHANGES, {
    changes: [{ entity: 'sample', uuid: crypto.randomUUID(), values }],
  })
  return (await person.get(`/api/amostras/${body.ids[0]}/`)).body.material_sample_id
}

it('reserves numbers that no other animal gets, and counts none as a record', async () => {
  const { batch, codes } = await print()
  expect(batch).toMatchObject({ animals: 3, used: [], materials: ['Swab oral', 'Sangue', 'Fezes'] })
  expect((await owner.get('/api/registros/')).body.count).toBe(0)
  expect((await owner.get(CHANGES)).body.results).toEqual([])
  expect(await scan(`${codes[1]}-Sample-002-A2`)).toEqual({
    results: [],
    unused: { animal: codes[1], saved: false },
  })
  expect(await scan(`${codes[1]}-Sample-002-A3`)).toEqual({ results: [] })
  const { body } = await enter([{}])
  const { catalog_number } = (await owner.get(`/api/hospedeiros/${body.ids[0]}/`)).body
  expect(catalog_number).toBe(catalogNumber(batch.site, batch.first_serial + 3))
})

it('gives every code as printed from any one label, and never gives those of a sample that was not taken', async () => {
  const { batch, codes } = await print()
  const { body } = await enter(
    [
      { label: `${codes[2]}-sample-002-a2`.toLowerCase(), 'take:swab_oral:': 'não' },
      { label: codes[0], 'take:fezes:': 'não' },
    ],
    mate,
  )
  expect(body.created).toMatchObject({ host: 2, sample: 4, aliquot: 5 })
  expect(await materialOf(`${codes[2]}-Sample-002-A1`)).toEqual(['Sangue'])
  expect(await materialOf(`${codes[2]}-Sample-003`)).toEqual(['Fezes'])
  expect(await materialOf(`${codes[0]}-Sample-001-A1`)).toEqual(['Swab oral'])
  // The row is completed like any other: the sample has its capture's date.
  expect((await scan(`${codes[0]}-Sample-001-A1`)).results[0].event_date).toBe('2024-03-05')
  expect(await addSample(body.ids[1], 'urina')).toBe(`${codes[0]}-Sample-004`)
  expect((await scan(`${codes[0]}-Sample-003`)).unused).toEqual({ animal: codes[0], saved: true })
  expect((await owner.get(BATCHES)).body.results[0].used).toEqual([
    batch.first_serial,
    batch.first_serial + 2,
  ])
})

it('keeps what was printed when the kit is reordered, cut, extended or deleted', async () => {
  const { kit, codes } = await print()
  const samples = [taken('urina', 1), taken('sangue', 1), taken('swab_oral', 2)]
  await owner.put(`${KITS}${kit.id}/`, { ...kit, samples })
  const plan = await planOf([{ label: codes[0] }])
  const warned = Object.keys(plan.rows[0].problems).filter((key) => key.startsWith('take:'))
  expect(warned).toEqual(['take:swab_oral:', 'take:urina:'])
  const sent = toChanges(plan, 'Equipe')
  const { body } = await owner.post(CHANGES, { changes: sent.map(({ change }) => change) })
  expect(labelBatches(sent, body.ids)).toEqual([[body.ids[1], body.ids[4]]])
  const ends = ['001-A1', '001-A2', '002-A1', '002-A2', '003', '004-A1']
  expect((await Promise.all(ends.map((end) => materialOf(`${codes[0]}-Sample-${end}`)))).flat()).toEqual([
    ...['Swab oral', 'Swab oral', 'Sangue', 'Sangue', 'Fezes', 'Urina'],
  ])
  await owner.delete(`${KITS}${kit.id}/`)
  expect((await enter([{ label: codes[1] }])).body.created).toMatchObject({ sample: 3, aliquot: 3 })
})

it('refuses labels in two rows, used ones even after an undo, and those of another group', async () => {
  const { codes } = await print()
  const twice = await planOf([{ label: codes[0] }, { label: `${codes[0]}-Sample-003` }])
  expect(twice.rows[1].problems.label.message).toContain('linha 1')
  expect((await owner.post(CHANGES, { changes: changesOf(twice) })).body).toEqual({
    'changes.1.label': [expect.stringContaining('já foram dadas')],
  })
  const late = changesOf(await planOf([{ label: codes[0] }]))
  expect((await other.post(CHANGES, { changes: late })).body['changes.0.label'][0]).toContain('seu grupo')

  const { body } = await enter([{ label: codes[0] }])
  const undo = await owner.post(`${CHANGES}${body.id}/undo/`)
  expect((await scan(`${codes[0]}-Sample-001-A1`)).removed).toBeDefined()
  expect((await planOf([{ label: codes[0] }])).rows[0].problems.label.message).toContain('Atividade')
  expect((await owner.post(CHANGES, { changes: late })).status).toBe(400)
  await owner.post(`${CHANGES}${undo.body.id}/undo/`)
  expect(await materialOf(`${codes[0]}-Sample-001-A1`)).toEqual(['Swab oral'])
})

it('serves on any computer, whichever printed it, and two that use one label get a dispute', async () => {
  const { kit, codes } = await print()
  const [one, two] = [await startLaptop(), await startLaptop()]
  try {
    for (const laptop of [one, two]) {
      laptop.uuid = await enrolQuickly(owner, laptop)
      await syncQuickly(server, laptop)
    }
    const [first, second] = [await signInAt(one, owner), await signInAt(two, owner)]
    const { body } = await enter(
      [{ label: codes[0], 'take:fezes:': 'não', other_catalog_numbers: 'Um' }],
      first,
    )
    await enter([{ label: codes[0], other_catalog_numbers: 'Dois' }], second)
    expect(await addSample(body.ids[0], 'urina', first)).toBe(`${codes[0]}-Sample-004-${one.ctx.site}`)
    const own = (await first.get(KITS)).body.results.find(({ name }) => name === kit.name)
    const { site, first_serial } = (await first.post(BATCHES, { kit: own.id, animals: 1 })).body
    for (const laptop of [one, two]) await syncQuickly(server, laptop)

    const blood = async (person?) => (await scan(`${codes[0]}-Sample-002-A2`, person)).results
    expect(await blood()).toMatchObject([{ host_code: 'Um', material: 'Sangue' }])
    expect(await blood(second)).toMatchObject([{ host_code: 'Um' }])
    expect((await scan(`${codes[0]}-Sample-003`)).unused).toEqual({ animal: codes[0], saved: true })
    expect((await owner.get(CONFLICTS)).body.results).toMatchObject([{ kind: 'code' }])

    const printedInField = catalogNumber(site, first_serial)
    await enter([{ label: printedInField }])
    await syncQuickly(server, one)
    expect((await scan(`${printedInField}-Sample-001-A1`, first)).results).toMatchObject([
      { material: 'Swab oral' },
    ])
    expect((await planOf([{ label: printedInField }], first)).rows[0].problems.label.level).toBe('error')
  } finally {
    await Promise.all([one.close(), two.close()])
  }
})

it('tells a copy of chosen projects which labels were used outside them, so that it reprints none', async () => {
  const { batch, codes } = await print()
  await enter([{ label: codes[0] }])
  const laptop = await startLaptop()
  try {
    laptop.uuid = await enrolQuickly(owner, laptop, { projects: ['Aves'] })
    await syncQuickly(server, laptop)
    const field = await signInAt(laptop, owner)
    const used = async () =>
      (await field.get(BATCHES)).body.results.find(({ uuid }) => uuid === batch.uuid).used
    expect(await used()).toEqual([batch.first_serial])

    await enter([{ label: codes[2] }])
    await syncQuickly(server, laptop)
    expect(await used()).toEqual([batch.first_serial, batch.first_serial + 2])
    expect((await planOf([{ label: codes[2] }], field)).rows[0].problems.label.level).toBe('error')
    // An animal that joins the project later comes under the code that the copy had heard of.
    const { body } = await enter([{ label: codes[1] }])
    await syncQuickly(server, laptop)
    expect(await scan(`${codes[1]}-Sample-001-A1`, field)).toEqual({ results: [] })
    const { uuid } = (await owner.get(`/api/hospedeiros/${body.ids[0]}/`)).body
    await owner.post(CHANGES, { changes: [{ entity: 'host', uuid, values: { project: 'Aves' } }] })
    await syncQuickly(server, laptop)
    expect((await scan(`${codes[1]}-Sample-001-A1`, field)).results).toHaveLength(1)
  } finally {
    await laptop.close()
  }
})

it('refuses a batch with nothing to print, or too much', async () => {
  const { body: empty } = await owner.post(KITS, { name: 'Vazio', columns: [], samples: [] })
  expect((await owner.post(BATCHES, { kit: empty.id, animals: 1 })).body.kit[0]).toContain('não tem amostras')
  const { body: big } = await owner.post(KITS, {
    name: 'Grande',
    columns: [],
    samples: [taken('sangue', 20)],
  })
  expect((await owner.post(BATCHES, { kit: big.id, animals: 251 })).body.animals[0]).toContain('250 animais')
})

it('takes a scan in any cell without replacing what the row holds', () => {
  const [one, two] = [1, 2].map((serial) => catalogNumber('K7QM', serial))
  const weight = { key: 'weight' }
  expect(afterScan({ cells: { weight: '20' } }, weight, `${one}-Sample-001-A1`).cells).toEqual({
    weight: '20',
    label: one,
  })
  expect(afterScan({ cells: {} }, weight, `21,5${one}-Sample-003`).cells).toEqual({
    weight: '21,5',
    label: one,
  })
  expect(afterScan({ cells: { label: one } }, weight, `${two}-Sample-003`)).toEqual({
    cells: { label: one },
    refusal: expect.stringContaining(two),
  })
  expect(
    afterScan({ cells: {} }, { key: 'notes', field: { type: 'longtext' } }, `ver ${one}-Sample-003`),
  ).toBeNull()
  const { complete } = labelColumn([{ site: 'K7QM', first_serial: 1, animals: 20, used: [1] }])
  expect([complete('2').options[0].text, complete('1').options]).toEqual([two, []])
})
