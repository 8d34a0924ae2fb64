import { ENTITIES, sheetFieldsOf, type Entity } from '../../electron/domain/catalogue/entities.ts'
import { labelWithUnit } from '../../electron/domain/catalogue/format-field.ts'
import { municipalitiesOf } from '../../electron/domain/places/municipalities.ts'
import { municipalityPoint } from '../../electron/domain/places/points.ts'
import { STARTER_TAXA } from '../../electron/domain/taxonomy/starter-taxa.ts'

/** A `Date` is a calendar day at midnight UTC. */
export type LabCell = string | number | Date | null

export interface LabSheet {
  entity: Entity
  name: string
  headers: string[]
  /** The catalogue's name of each column. */
  fields: string[]
  rows: Iterable<LabCell[]>
}

/** Each host has two samples; the first has two aliquots and the second one; each sample has one diagnosis. */
export const ROWS_PER_HOST = { host: 1, sample: 2, aliquot: 3, diagnosis: 2 }

/** A seeded source of numbers from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  let state = seed
  return () => {
    state = (state + 0x9e3779b9) | 0
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b)
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35)
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32
  }
}

export const labHostId = (host: number): string => `LAB-${String(host + 1).padStart(6, '0')}`

const PEOPLE = Array.from({ length: 24 }, (_, index) => `Pessoa Fictícia ${index + 1}`)
const REMARKS = [
  'Recaptura próxima ao abrigo',
  'Fêmea lactante',
  'Lesão cicatrizada na asa',
  'Coleta após chuva forte',
]
const PATHOGENS = [
  ['Vírus', 'Lyssavirus rabies'],
  ['Bactéria', 'Leptospira interrogans'],
  ['Parasita', 'Trypanosoma cruzi'],
  ['Parasita', 'Toxoplasma gondii'],
  ['Fungo', 'Histoplasma capsulatum'],
] as const

function findSites() {
  return ['SP', 'MG', 'GO', 'MT', 'TO'].flatMap((uf) =>
    municipalitiesOf(uf)
      .slice(0, 60)
      .flatMap(({ name }) => {
        const point = municipalityPoint(uf, name)
        return point ? [{ uf, name, ...point }] : []
      }),
  )
}

/** Fictitious but realistic rows for the template's four main sheets, with no errors. The same for the same seed. */
export function labSheets(hosts: number, seed = 1): LabSheet[] {
  const random = seededRandom(seed)
  const below = (limit: number): number => Math.floor(random() * limit)
  const pick = <T>(items: readonly T[]): T => items[below(items.length)] as T
  const amount = (from: number, to: number, places = 1): number =>
    Number((from + random() * (to - from)).toFixed(places))
  const digits = (count: number): string => Array.from({ length: count }, () => below(10)).join('')
  const remark = (share: number): string | null =>
    random() < share ? `${pick(REMARKS)}; ficha ${digits(6)}, foto ${digits(4)}` : null
  const day = (host: number, later = 0): Date =>
    new Date(Date.UTC(2012, 0, 1 + (((host >> 2) * 37) % 4000) + later))
  const sampleId = (host: number, sample: number): string => `${labHostId(host)}-${'AB'.charAt(sample)}`
  const sites = findSites()
  const species = STARTER_TAXA.slice(0, 150)

  const host = (index: number) => {
    const site = pick(sites)
    return {
      institution_code: `INST-${1 + (index % 5)}`,
      project: `Projeto fictício ${1 + (index % 12)}`,
      other_catalog_numbers: labHostId(index),
      individual_mark: random() < 0.5 ? `963${digits(12)}` : null,
      scientific_name: pick(species).scientific_name,
      identified_by: pick(PEOPLE),
      sex: pick(['Macho', 'Fêmea', 'M', 'F']),
      life_stage: pick(['Adulto', 'Adulto', 'Jovem', 'Filhote']),
      measurement_value_weight: amount(5, 900),
      measurement_value_ct: amount(40, 400),
      measurement_value_ccab: amount(10, 60),
      measurement_value_ccau: amount(5, 200),
      measurement_value_antd: random() < 0.6 ? amount(30, 75) : null,
      state_province: site.uf,
      municipality: site.name,
      locality: 'Conhecido',
      decimal_latitude: amount(site.latitude - 0.01, site.latitude + 0.01, 6),
      decimal_longitude: amount(site.longitude - 0.01, site.longitude + 0.01, 6),
      event_date: day(index),
      sampling_protocol: pick(['Rede de neblina', 'Armadilha Sherman', 'Busca ativa']),
      sis_bio: `${41000 + (index % 12)}-1`,
      vitality: 'Vivo',
      ectoparasitas: pick(['Sim', 'Não', 'Não']),
      pathway: 'Solto / deixado no local',
      notes: remark(0.5),
    }
  }
  const sample = (index: number, nth: number) => ({
    hospedeiro: labHostId(index),
    material_sample_id: sampleId(index, nth),
    material_sample: pick(nth === 0 ? ['Sangue', 'Soro'] : ['Swab oral', 'Swab retal', 'Fezes']),
    event_date: day(index),
    recorded_by: pick(PEOPLE),
    sampling_protocol: pick(['Punção venosa', 'Coleta direta', 'Swab estéril']),
    transport: pick(['Gelo seco', 'Nitrogênio líquido', 'RNAlater']),
    sis_bio: `${41000 + (index % 12)}-1`,
    ceua: `${100 + (index % 12)}/2011`,
    arctos: 'Não',
    notes: remark(0.4),
  })
  const aliquot = (index: number, nth: number) => ({
    material_sample_id: sampleId(index, nth >> 1),
    material_entity: 1 + (nth % 2),
    other_material_entity: `FR${digits(6)}${String(index * 3 + nth).padStart(6, '0')}`,
    sample_size_value_volume: 50 + 10 * below(45),
    sample_size_unit_volume: 'μL',
    sample_size_value_weight: amount(0.05, 2, 4),
    sample_size_unit_weight: 'g',
    preparations: pick(['Congelamento -80°C', 'Congelamento -20°C', 'Etanol']),
    storage_location: `Freezer ${1 + below(8)}, gaveta ${1 + below(20)}`,
    pathway: 'Mesma instituição',
    event_date: day(index, 1 + below(5)),
    notes: remark(0.25),
  })
  const diagnosis = (index: number, nth: number) => {
    const [category, pathogen] = pick(PATHOGENS)
    const positive = random() < 0.12
    return {
      material_sample_id: sampleId(index, nth),
      material_entity: 1,
      target_pathogen: category,
      patogeno_scientific_name: pathogen,
      diagnostic_technique: pick(['Molecular (PCR)', 'Molecular (PCR)', 'Sorológico']),
      event_date: day(index, 10 + below(90)),
      sample_attribute: positive ? 'Positivo' : 'Negativo',
      run: `P${1 + (index >> 5)}`,
      ct: positive ? amount(15, 38, 2) : null,
      preparations: pick(['Congelado -80°C', 'RNA Later']),
      institution_name_input: `Laboratório Fictício ${1 + below(4)}`,
      storage_location: `Freezer ${1 + below(8)}`,
      state_province: 'SP',
      municipality: 'Campinas',
      notes: remark(0.4),
    }
  }

  const sheet = (
    entity: keyof typeof ROWS_PER_HOST,
    make: (host: number, nth: number) => Record<string, LabCell>,
  ): LabSheet => {
    const fields = Object.keys(make(0, 0))
    const catalogue = sheetFieldsOf(entity)
    function* rows(): Generator<LabCell[]> {
      for (let index = 0; index < hosts; index++) {
        for (let nth = 0; nth < ROWS_PER_HOST[entity]; nth++) yield Object.values(make(index, nth))
      }
    }
    const headers = fields.map((name) => (catalogue[name] ? labelWithUnit(catalogue[name]) : name))
    return { entity, name: ENTITIES[entity].sheet, headers, fields, rows: rows() }
  }
  return [
    sheet('host', host),
    sheet('sample', sample),
    sheet('aliquot', aliquot),
    sheet('diagnosis', diagnosis),
  ]
}
