import type { Kysely } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'
import { listed } from '../rows/listed.ts'
import { listOf } from '../rows/look-up.ts'

/** The columns that flat rows are made of. */
const SOURCE_COLUMNS = {
  host: [
    'id',
    'owner_id',
    'created_by_id',
    'modified',
    'catalog_number',
    'other_catalog_numbers',
    'individual_mark',
    'siss_geo_number',
    'sinan_number',
    'gal_number',
    'mark_institution',
    'animal_link',
    'former_ids',
    'institution_code',
    'project',
    'scientific_name',
    'original_scientific_name',
    'vernacular_name',
    'state_province',
    'municipality',
    'place_name',
    'decimal_latitude',
    'decimal_longitude',
    'event_date',
    'sex',
    'life_stage',
    'classe',
    'order',
    'family',
    'genus',
    'ex_situ',
    'locality',
    'sis_bio',
    'ceua',
  ],
  sample: [
    'id',
    'host_id',
    'created_by_id',
    'modified',
    'material_sample_id',
    'other_sample_id',
    'material_sample',
    'body_part',
    'event_date',
    'recorded_by',
    'tags',
    'sis_bio',
    'ceua',
    'depositado_colecao',
    'colecao_voucher',
    'colecao_numero',
    'colecao_host_id',
  ],
  aliquot: ['sample_id', 'modified', 'tube_id', 'other_material_entity'],
  diagnosis: [
    'sample_id',
    'modified',
    'diagnostico_id',
    'target_pathogen',
    'patogeno_scientific_name',
    'sample_attribute',
    'diagnostic_technique',
    'genbank_accession',
    'run',
  ],
} as const

/** What the flat rows of these hosts are made of: four queries, however many the hosts. */
export async function readSources(db: Kysely<Tables>, hostIds: readonly number[]) {
  const ids = listOf(db, hostIds)
  const hosts = await db
    .selectFrom('hosts')
    .select(SOURCE_COLUMNS.host)
    .where('id', 'in', ids)
    .where(listed('hosts'))
    .orderBy('id')
    .execute()
  const finished = db.selectFrom('samples as s').where('s.host_id', 'in', ids).where(listed('s'))
  const samples = await finished.select(SOURCE_COLUMNS.sample).orderBy('host_id').orderBy('id').execute()
  const aliquots = await finished
    .innerJoin('aliquots as a', 'a.sample_id', 's.id')
    .select(SOURCE_COLUMNS.aliquot.map((name) => `a.${name}` as const))
    .execute()
  const diagnoses = await finished
    .innerJoin('diagnoses as d', 'd.sample_id', 's.id')
    .leftJoin('diagnoses as retest', 'retest.supersedes_id', 'd.id')
    .select(SOURCE_COLUMNS.diagnosis.map((name) => `d.${name}` as const))
    .select('retest.id as superseded_by')
    .execute()
  return {
    hosts,
    samplesOf: Map.groupBy(samples, (sample) => sample.host_id),
    aliquotsOf: Map.groupBy(aliquots, (aliquot) => aliquot.sample_id),
    diagnosesOf: Map.groupBy(diagnoses, (diagnosis) => diagnosis.sample_id),
  }
}

export type Sources = Awaited<ReturnType<typeof readSources>>

type Member<M> = M extends Map<number, (infer Item)[]> ? Item : never

export type HostSource = Sources['hosts'][number]
export type SampleSource = Member<Sources['samplesOf']>
export type AliquotSource = Member<Sources['aliquotsOf']>
export type DiagnosisSource = Member<Sources['diagnosesOf']>
