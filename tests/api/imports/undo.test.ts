import { afterEach, beforeEach, expect, test } from 'vitest'
import { insertEntity } from '../../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../../electron/server/store/changes/writer.ts'
import {
  aliquot,
  counted,
  diagnosis,
  editByHand,
  host,
  imported,
  IMPORTS,
  sample,
  tableOf,
} from '../../support/imports.ts'
import { DIAGNOSIS, seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'

let server, owner

beforeEach(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterEach(() => server.close())

const tree = (id, values = {}) => ({
  host: [host(id, { institution_code: 'NOVA' })],
  sample: [sample(id, `${id}-A`)],
  aliquot: [aliquot(`${id}-A`, 1)],
  diagnosis: [diagnosis(`${id}-A`, { material_entity: 1, ...values })],
})

function merged(...files) {
  return Object.fromEntries(
    Object.keys(files[0]).map((entity) => [entity, files.flatMap((file) => file[entity] ?? [])]),
  )
}

async function everything() {
  const tables = ['institutions', 'pathogens', 'hosts', 'samples', 'aliquots', 'diagnoses']
  const rows = await Promise.all(tables.map((table) => tableOf(server, table)))
  return rows.map((table) => table.map(({ version, modified, ...values }) => values))
}

test('undo removes what an import created and restores what it changed, in the list too', async () => {
  const record = await seedRecord(server, owner)
  const before = await everything()
  const changes = {
    host: [
      host('Renomeado', { uuid: record.host.uuid, scientific_name: 'Didelphis albiventris', alopecia: true }),
    ],
    sample: [sample('Renomeado', record.sample.material_sample_id, { tags: ['a', 'b'] })],
  }
  const job = await imported(
    owner,
    merged(tree('A', { patogeno_scientific_name: 'Agente fictício' }), changes),
    { accept: 'all' },
  )
  expect(job.counts).toEqual({ created: 6, updated: 2 })

  const { state, entry } = await job.undo()
  expect(state).toBe('undone')
  expect([counted(entry.undo.restored), counted(entry.undo.kept)]).toEqual([{ host: 1, sample: 1 }, {}])
  expect(await everything()).toEqual(before)
  expect((await owner.get('/api/registros/')).body.results).toMatchObject([{ id: record.sample.id }])
  expect((await owner.get('/api/registros/?search=Didelphis')).body.count).toBe(0)
  expect((await owner.get(IMPORTS)).body.results).toMatchObject([
    { can_undo: false, undo: { by: owner.user.name } },
  ])
  expect((await job.undo()).entry).toEqual(entry)
})

test('undo lists and keeps what was edited or built on since, with its parents', async () => {
  const [changed, moved] = [
    await seedRecord(server, owner),
    await seedRecord(server, owner, { aliquot: { freezer: 'F', box: 'C', box_position: 'A1' } }),
  ]
  const changes = {
    host: [host(changed.host.other_catalog_numbers, { notes: 'Do arquivo' })],
    aliquot: [aliquot(moved.sample.material_sample_id, 1, { box_position: 'B1' })],
  }
  const job = await imported(owner, merged(tree('A'), tree('B'), tree('C'), changes))
  const [edited] = await tableOf(server, 'hosts', { other_catalog_numbers: 'A' })
  const [retested] = (await tableOf(server, 'diagnoses')).slice(-2)
  await editByHand(server, owner, 'host', edited.id, { notes: 'À mão' })
  await editByHand(server, owner, 'host', changed.host.id, { notes: 'À mão' })
  await seedRecord(server, owner, { aliquot: { freezer: 'F', box: 'C', box_position: 'A1' } })
  await writeAs(server.ctx, { userId: owner.user.id, workstation: null }, (writer) =>
    insertEntity(writer, 'diagnosis', {
      ...DIAGNOSIS,
      sample_id: retested.sample_id,
      supersedes_id: retested.id,
    }),
  )

  const { entry } = await job.undo()
  expect(counted(entry.undo.removed)).toEqual({ host: 1, sample: 2, aliquot: 2, diagnosis: 2 })
  const number = (serial) => `BIONABIO-${server.ctx.site}-00000${serial}`
  expect((await job.kept()).map(({ record, reason }) => `${record}: ${reason}`)).toEqual([
    `${retested.diagnostico_id}: Foi substituído por um teste que permanece.`,
    `${number(4)}-Sample-001-A1: Tem diagnósticos que permanecem.`,
    `${number(2)}-Sample-001-A1: A posição anterior agora tem outro tubo.`,
    `${number(4)}-Sample-001: Tem alíquotas que permanecem.`,
    `${number(3)}: Foi alterado depois da importação.`,
    `${number(4)}: Tem amostras que permanecem.`,
    `${number(1)}: Foi alterado depois da importação.`,
    'NOVA: É a instituição de hospedeiros que permanecem.',
  ])
  expect(await tableOf(server, 'hosts', { notes: 'À mão' })).toHaveLength(2)
})

test('two imports undone in reverse order leave nothing, also after their jobs have expired', async () => {
  const before = await everything()
  const first = await imported(
    owner,
    merged(tree('A', { diagnostico_id: 'D1' }), { diagnosis: [diagnosis('A-A', { supersedes: 'D1' })] }),
  )
  const second = await imported(owner, { host: [host('A', { institution_code: 'NOVA', notes: 'Depois' })] })
  await server.ctx.db.live.write(({ db }) => db.deleteFrom('jobs').execute())
  await second.undo()
  await first.undo()
  expect(await everything()).toEqual(before)
})
