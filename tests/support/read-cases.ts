import { sql } from 'kysely'
import { z } from 'zod'
import { ENDPOINTS } from '../../electron/domain/api/table.ts'
import { boxKey } from '../../electron/domain/catalogue/identifiers.ts'
import { splitRoute } from '../../electron/domain/endpoint.ts'
import { insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { liveHosts } from '../../electron/server/store/visibility/find.ts'
import { testPool } from './pools.ts'
import { attachFile } from './attachments.ts'
import { finishedJob } from './exports.ts'
import { imported } from './imports.ts'
import { foreignPackage, openPackage, receiveAll, replyTo } from './packages.ts'
import { COMMON, RARE, seedManyRecords } from './many-records.ts'
import { issue } from './result-reports.ts'
import { actOn, runWith } from './runs.ts'

const BRAZIL = '-34,-74,6,-34'

/**
 * Values by a filter's name. The first matches many rows, which is what makes a bad plan slow, and goes into the pairs.
 * The others are tried alone. Flags and enumerations need no entry.
 */
const VALUES = {
  // The start of every host's id, a common word, a word that no index holds, a rare word and one host.
  search: ['L', 'sangue', 'bionabio', RARE.municipality, 'LAB-4321'],
  ...Object.fromEntries(Object.keys(COMMON).map((name) => [name, [COMMON[name], RARE[name]]])),
  filtro_responsavel: ['minhas'],
  order: ['Chiroptera'],
  family: ['Phyllostomidae'],
  genus: ['Desmodus'],
  missing: ['life_stage,month,technique'],
  result: ['negativo', 'positivo', 'inconclusivo', 'sem_teste'],
  event_date_after: ['2006-01-01'],
  event_date_before: ['2024-12-31'],
  year: [2010],
  month: ['2010-03'],
  by: ['pathogen,family', 'municipality,month', 'technique,species'],
  species: [COMMON.scientific_name],
  material: [COMMON.material_sample],
  age_class: [COMMON.life_stage],
  bbox: [BRAZIL],
  view: [BRAZIL],
  zoom: [12],
  ids: [Array.from({ length: 1000 }, (_, at) => 61 + at * 9).join(',')],
  in_pools: ['61,70'],
  tubes: [Array.from({ length: 1000 }, (_, at) => 1 + at * 7).join(',')],
  host_ids: ['40,99'],
  page: [150],
  page_size: [1000],
  limit: [1000],
  fields: ['material_sample_id'],
  hospedeiro: [40],
  aliquot: [1],
  individual_mark: ['AN-40'],
  freezer: ['F1'],
  rack: ['R1'],
  box: ['0'],
  ...Object.fromEntries(['min_ul', 'min_mg', 'min_thaws'].map((name) => [name, [1]])),
  ...Object.fromEntries(['max_ul', 'max_mg', 'max_thaws'].map((name) => [name, [500]])),
  failure: ['00000000-0000-4000-8000-000000000001'],
  ids_up_to: [1000],
  started_at: ['2024-03-01T00:00:00-03:00'],
  ended_at: ['2024-03-02T23:59:59-03:00'],
  file: [0],
  format: ['csv'],
  category: ['virus'],
  state_uf: ['SP'],
  q: ['ma'],
  name: [COMMON.scientific_name],
  busca: ['lab'],
  amostra: ['sangue'],
  patogeno: [COMMON.pathogen],
}

/** Each value of these chooses another query, so each goes into the pairs. */
const CHOOSE_THE_QUERY = ['which']

/** What 'Minhas' sends with a search word and a pathogen. */
const TRIPLE = ['filtro_responsavel', 'search', 'pathogen']

/** Uploaded files, which no number of samples changes. None is stored, so these answer 404. */
export const NO_SUBJECT = ['signUpTemplates.file', 'signUps.document', 'content.file']

/** `sync.local` answers no person, and `sync.status` reads the same. */
export const READ_ENDPOINTS = Object.entries(ENDPOINTS).filter(
  ([name, { route }]) => route.startsWith('GET ') && name !== 'sync.local',
)

function valuesOf(name, schema, known) {
  const described = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
  const flag = schema.safeParse('true').data === true && [true, false]
  const values = (known[name] ?? described.enum ?? (flag || [described.const])).filter(
    (value) => value !== undefined && schema.safeParse(String(value)).success,
  )
  return values.length > 0 ? values : null
}

/** The paths that try an endpoint with no filter, each value of each filter, and every pair. `lab` is from `seedLab`. */
export function pathsOf(name, endpoint, lab) {
  const known = { ...VALUES, ...lab.values, ...(lab.valuesFor[name] ?? lab.valuesFor[name.split('.')[0]]) }
  function fill(key, schema) {
    const values = valuesOf(key, schema, known)
    if (!values) throw new Error(`${name} takes "${key}": give it a value in tests/support/read-cases.ts.`)
    return values
  }
  const path = splitRoute(endpoint).path.replace(
    /:(\w+)/g,
    (_, key) => fill(key, endpoint.params?.shape[key] ?? z.string())[0],
  )
  const filters = Object.entries(endpoint.query?.shape ?? {}).map(([key, schema]) => ({
    key,
    values: fill(key, schema),
    required: !schema.safeParse(undefined).success,
  }))
  const first = (some) => Object.fromEntries(some.map(({ key, values }) => [key, values[0]]))
  const paired = ({ key, values }) =>
    (CHOOSE_THE_QUERY.includes(key) ? values : [values[0]]).map((value) => ({ [key]: value }))
  const queries = [
    {},
    ...filters.flatMap(({ key, values }) => values.map((value) => ({ [key]: value }))),
    ...filters.flatMap((one, at) =>
      filters
        .slice(at + 1)
        .flatMap((other) => paired(one).flatMap((a) => paired(other).map((b) => ({ ...a, ...b })))),
    ),
    first(filters.filter(({ key }) => TRIPLE.includes(key))),
  ]
  const base = first(
    filters.filter(
      ({ key, required }) =>
        required ||
        ['rack', 'format'].includes(key) ||
        (name.startsWith('runs.') && ['name', 'target'].includes(key)),
    ),
  )
  return [...new Set(queries.map((query) => `${path}?${new URLSearchParams({ ...base, ...query })}`))]
}

/** Fills a server with `count` samples, most of them `asker`'s, and with something for every read to find. */
export async function seedLab(server, count) {
  const other = await server.signIn()
  const asker = await server.signIn({ is_staff: true, is_researcher: true })
  await seedManyRecords(server.ctx, count, [other, asker])
  await server.ctx.db.write(async ({ db }) => {
    const box = sql`cast(id / 81 as text)`
    const boxPrefix = boxKey({ freezer: 'F1', rack: 'R1', box: '0' }).slice(0, -1)
    await sql`update aliquots set freezer = 'F1', rack = 'R1', box = ${box}, box_key = ${boxPrefix} || ${box},
      box_position = substr('ABCDEFGHI', id % 81 / 9 + 1, 1) || cast(id % 9 + 1 as text)`.execute(db)
    await sql`update aliquots set sent_to = 'Laboratório Fictício', sent_date = '2024-03-01' where id % 25 = 0`.execute(
      db,
    )
    await sql`update hosts set individual_mark = 'AN-' || cast(id as text) where id % 10 = 0`.execute(db)
  })
  await asker.post('/api/ext/admin/laboratories/', {
    laboratorio: 'Laboratório Fictício',
    contato1: 'lab@exemplo.test',
  })
  // This leaves host 99 with no sample.
  for (const id of [197, 198]) await asker.delete(`/api/registros/${id}/`)
  const imports = await imported(asker, {
    institution: [{ institution_code: 'NOVA', name: 'Instituição Fictícia' }],
  })
  const exports = await finishedJob(asker, { filters: { ids: '100' } })
  const { material_sample_id: code } = (await asker.get('/api/amostras/100/')).body
  const host = await liveHosts(server.ctx.db.read)
    .select('uuid')
    .where('owner_id', '=', asker.user.id)
    .executeTakeFirst()
  const attachment = (await attachFile(asker, 'host', host)).body
  const { results: tubes } = (
    await asker.get('/api/ext/storage/tubes/?which=stored&filtro_responsavel=minhas&ids=' + VALUES.ids[0])
  ).body
  const address = { kind: 'loan', recipient: 'Laboratório Fictício' }
  const chosen = tubes.filter(({ id }) => id).slice(0, 20)
  const pools = [chosen.slice(0, 5).map(({ id }) => id)]
  const [pool] = (await asker.post('/api/ext/pools/', { pools })).body.results
  await testPool(server, asker, pool, 'positivo')
  const shipment = (await asker.post('/api/ext/shipments/', { ...address, tubes: chosen, send: true })).body
  await other.post('/api/ext/sample-requests/', {
    ...address,
    purpose: 'Triagem',
    records: chosen.map(({ record_id }) => record_id),
  })
  const report = (await issue(asker, { ids: VALUES.ids[0].split(',').slice(0, 200).join() })).body
  const permit = (
    await asker.post('/api/ext/permits/', {
      kind: 'sis_bio',
      number: COMMON.permit,
      issued_date: '2005-01-01',
    })
  ).body
  const rabies = { patogeno_scientific_name: 'Lyssavirus rabies', sample_attribute: 'positivo' }
  await writeAs(server.ctx, { userId: asker.user.id, workstation: null }, (writer) =>
    insertEntity(writer, 'diagnosis', { ...rabies, sample_id: chosen[0].record_id }),
  )
  const [finding] = (await asker.get('/api/ext/findings/')).body.results
  const plated = await server.ctx.db.read
    .selectFrom('aliquots')
    .select('uuid')
    .where('id', '=', chosen[0].id)
    .execute()
  const run = await runWith(asker, plated, [[30, null, 26]])
  await actOn(asker, run, 'release')
  await replyTo(server, asker, shipment)
  const pack = (await openPackage(asker, foreignPackage())).body
  await receiveAll(asker, pack)
  const label = (await asker.post('/api/ext/storage/boxes/code/', { freezer: 'F1', rack: 'R1', box: '0' }))
    .body
  return {
    asker,
    other,
    values: { id: [100], material_sample_id: [code], code: [code, `${code}-A1`, 'nenhum'] },
    valuesFor: {
      'records.hostDetail': { id: [99] },
      'records.animal': { uuid: [(await asker.get('/api/hospedeiros/40/')).body.uuid] },
      'attachments.list': { entity: ['host'], uuid: [host.uuid] },
      'attachments.content': { uuid: [attachment.uuid] },
      'storage.findBox': { code: [label.code] },
      'storage.search': { search: ['f1', '0'] },
      'changes.list': { page_size: [100] },
      pools: {
        code: [pool.code],
        state: ['untested', 'waiting', 'negative'],
        search: ['pool', `${code}-A1`],
      },
      'packages.read': { uuid: [pack.uuid] },
      'packages.reply': { uuid: [shipment.uuid] },
      shipments: {
        uuid: [shipment.uuid],
        state: ['open', 'overdue', 'to_review', 'sent'],
        search: ['lab', `${code}-A1`],
      },
      resultReports: {
        uuid: [report.uuid],
        replaces: [report.uuid],
        animal: [host.uuid],
        run: [run.uuid],
        run_name: [run.name],
      },
      permits: { uuid: [permit.uuid], from: ['2005-01-01'], to: ['2999-01-01'] },
      findings: { uuid: [finding.uuid], notice: [finding.notice_uuid] },
      runs: { uuid: [run.uuid], run: [run.uuid], name: [run.name], target: ['Alfa'], search: ['duplex'] },
      imports: { id: [imports.id] },
      exports: { id: [exports.id] },
      laboratories: { id: [1] },
    },
  }
}
