import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { catalogNumber, diagnosisId, sampleId } from '../../electron/domain/catalogue/codes.ts'
import { STARTER_PATHOGENS } from '../../electron/domain/pathogens/starter-pathogens.ts'
import { municipalitiesOf } from '../../electron/domain/places/municipalities.ts'
import { STATES } from '../../electron/domain/places/states.ts'
import { STARTER_TAXA } from '../../electron/domain/taxonomy/starter-taxa.ts'
import { refreshRecords } from '../../electron/server/store/list/refresh.ts'

const HOSTS_PER_WRITE = 12_500
const MATERIALS = ['sangue', 'soro', 'fezes', 'swab_oral', 'swab_retal', 'orgao', 'pelos', 'urina']

/** Only the 60 oldest records have these, however many there are: the worst case for a list that starts at the newest. */
export const RARE = {
  scientific_name: 'Fictitius rarissimus',
  material_sample: 'penas',
  project: 'Piloto esquecido',
  uf: 'RR',
  municipality: 'Uiramutã',
  pathogen: 'Pathogenus rarus',
  recorded_by: 'Coletora Rara',
  year: '1998',
  sex: 'D',
  life_stage: 'idoso',
  taxon: 'Fictitiidae',
  permit: '00001-1',
  technique: 'Sorológico',
}

/** Most have these, or many. */
export const COMMON = {
  scientific_name: STARTER_TAXA[0].scientific_name,
  material_sample: MATERIALS[0],
  project: 'Projeto 0',
  uf: 'SP',
  municipality: municipalitiesOf('SP')[0].name,
  pathogen: STARTER_PATHOGENS[0].scientific_name,
  recorded_by: 'Coletor Fictício 0',
  sex: 'F',
  life_stage: 'adulto',
  taxon: STARTER_TAXA[0].classe,
  permit: '10000-1',
  technique: 'Molecular (PCR)',
}

const RARE_HOSTS = 30
const UFS = ['SP', ...STATES.map(({ uf }) => uf).filter((uf) => uf !== 'SP' && uf !== RARE.uf)]
const TOWNS = new Map(UFS.map((uf) => [uf, municipalitiesOf(uf)]))

/**
 * Stores `count` fictitious records, two a host, straight into the tables as an import does. Dates advance through 20
 * years, and values are skewed. `owners` is [of the rare records, of the rest]. Resolves to the time spent refreshing.
 */
export async function seedManyRecords({ db, site }, count, [rareOwner, commonOwner]) {
  let state = 1
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647
  const skewed = (length) => Math.floor(length * random() ** 3)
  const pick = (values) => values[skewed(values.length)]
  const hostCount = count / 2
  let refreshMs = 0

  function addHost(id, rows, tracking) {
    const rare = id <= RARE_HOSTS
    const uf = rare ? RARE.uf : pick(UFS)
    const taxon = rare ? RARE : pick(STARTER_TAXA)
    const day = Math.floor((id / hostCount) * 7000 + random() * 300)
    const date = rare ? `${RARE.year}-06-15` : new Date(Date.UTC(2005, 0, 1 + day)).toISOString().slice(0, 10)
    const catalog = catalogNumber(site, id)
    const located = random() < 0.7
    rows.hosts.push({
      ...tracking(),
      id,
      owner_id: (rare ? rareOwner : commonOwner).user.id,
      catalog_number: catalog,
      other_catalog_numbers: `LAB-${id}`,
      // One in five has a band, and the same band on the same species is a recapture.
      individual_mark: id % 5 === 2 ? `AN${id % Math.ceil(hostCount / 10)}` : null,
      scientific_name: taxon.scientific_name,
      vernacular_name: taxon.vernacular_name ?? null,
      classe: taxon.classe ?? null,
      order: taxon.order ?? null,
      family: rare ? RARE.taxon : taxon.family,
      genus: taxon.genus ?? null,
      sex: rare ? RARE.sex : id % 2 ? 'F' : 'M',
      life_stage: rare ? RARE.life_stage : id % 5 ? 'adulto' : 'jovem',
      ex_situ: rare ? 'Zoológico' : null,
      sis_bio: rare ? RARE.permit : `${10000 + Math.floor((5 * (id - 1)) / hostCount)}-1`,
      project: rare ? RARE.project : `Projeto ${skewed(60)}`,
      state_province: uf,
      municipality: rare ? RARE.municipality : pick(TOWNS.get(uf)).name,
      decimal_latitude: located ? -25 + random() * 22 : null,
      decimal_longitude: located ? -58 + random() * 18 : null,
      event_date: date,
    })
    for (const serial of [1, 2]) {
      const sample_id = 2 * id + serial - 2
      rows.samples.push({
        ...tracking(),
        id: sample_id,
        host_id: id,
        material_sample_id: sampleId(catalog, serial),
        material_sample: rare ? RARE.material_sample : pick(MATERIALS),
        event_date: date,
        recorded_by: rare ? RARE.recorded_by : `Coletor Fictício ${skewed(40)}`,
        depositado_colecao: Number(rare),
      })
      const stage = rare ? 1 : random()
      if (stage > 0.1) rows.aliquots.push({ ...tracking(), sample_id, material_entity: 1 })
      if (stage < 0.4) continue
      const test = tracking()
      rows.diagnoses.push({
        ...test,
        sample_id,
        diagnostico_id: diagnosisId(Date.parse(test.modified), test.uuid),
        patogeno_scientific_name: rare ? RARE.pathogen : pick(STARTER_PATHOGENS).scientific_name,
        diagnostic_technique: (rare ? RARE : COMMON).technique,
        sample_attribute: rare ? 'inconclusivo' : random() < 0.06 ? 'positivo' : 'negativo',
      })
    }
  }

  for (let first = 1; first <= hostCount; first += HOSTS_PER_WRITE) {
    const rows = { hosts: [], samples: [], aliquots: [], diagnoses: [] }
    const now = new Date().toISOString()
    // UUIDs in order keep the seeding quick; the list never reads them.
    const prefix = first.toString(16).padStart(8, '0')
    const tracking = () => ({ uuid: prefix + randomUUID().slice(8), created_at: now, modified: now })
    for (let id = first; id < first + HOSTS_PER_WRITE && id <= hostCount; id++) addHost(id, rows, tracking)
    await db.write(async (tx) => {
      for (const [table, list] of Object.entries(rows))
        await tx.insertMany(table, Object.keys(list[0]), list.map(Object.values))
      const started = performance.now()
      await refreshRecords(
        tx,
        rows.hosts.map(({ id }) => id),
      )
      refreshMs += performance.now() - started
      await tx.db
        .updateTable('counters')
        .set({ value: hostCount })
        .where('name', '=', 'catalog_serial')
        .execute()
    })
  }
  // PostgreSQL's sequences do not follow ids that were given.
  if (db.dialect === 'postgres')
    for (const table of ['hosts', 'samples'])
      await sql`select setval(pg_get_serial_sequence(${table}, 'id'), max(id)) from ${sql.table(table)}`.execute(
        db.read,
      )
  return refreshMs
}

/** Those that go through `record_traits` or `record_work`. */
export const TRAIT_FILTERS = [
  ...['sex', 'life_stage', 'taxon', 'permit', 'technique'].flatMap((name) => [
    { query: { [name]: RARE[name] }, as: 'rare' },
    { query: { [name]: COMMON[name] }, as: 'common' },
  ]),
  { query: { captive: true }, as: 'rare' },
  { query: { detection: 'serology' }, as: 'rare' },
]

/** Each single filter, with a rare and a common value where it takes one. `as` names the owner who asks. */
export const SINGLE_FILTERS = [
  ...[
    'scientific_name',
    'material_sample',
    'project',
    'uf',
    'municipality',
    'pathogen',
    'recorded_by',
  ].flatMap((name) => [
    { query: { [name]: RARE[name] }, as: 'rare' },
    { query: { [name]: COMMON[name] }, as: 'common' },
  ]),
  ...TRAIT_FILTERS,
  { query: { filtro_responsavel: 'minhas' }, as: 'rare' },
  { query: { filtro_responsavel: 'minhas' }, as: 'common' },
  ...['concluido', 'aguardando_diagnostico', 'aguardando_amostra'].map((status) => ({ query: { status } })),
  ...['positivo', 'negativo', 'inconclusivo'].map((result) => ({ query: { result } })),
  ...['has_aliquotas', 'has_diagnostico', 'tem_colecao'].flatMap((name) => [
    { query: { [name]: true } },
    { query: { [name]: false } },
  ]),
  { query: { event_date_after: '2006-01-01' } },
  { query: { event_date_before: '2014-12-31' } },
  { query: { event_date_before: `${RARE.year}-12-31` } },
  { query: { event_date_after: '2010-03-10', event_date_before: '2010-05-20' } },
]
