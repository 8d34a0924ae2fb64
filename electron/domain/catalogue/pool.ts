import { DIAGNOSIS_FIELDS } from './diagnosis.ts'
import { type Fields, REMARKS, UUID } from './field.ts'

const EXPORTED = {
  required: 'import',
  missing: 'Um pool só é importado com os valores que a exportação lhe deu',
} as const

const POOL_UUID = { type: 'uuid', label: 'UUID do pool', ...EXPORTED } as const

export const POOL_FIELDS = {
  uuid: { ...UUID, ...EXPORTED },
  code: { type: 'id', label: 'Código do pool', ...EXPORTED },
  /** A file may hold only some of a pool's tubes, and a pool of five must not pass for a pool of one there. */
  tube_count: { type: 'integer', label: 'Tubos no pool', ...EXPORTED },
  event_date: { type: 'date', label: 'Data do pool' },
  ...REMARKS,
} as const satisfies Fields

export const POOL_MEMBER_FIELDS = {
  uuid: { ...UUID, ...EXPORTED },
  pool_uuid: POOL_UUID,
  aliquot_uuid: { type: 'uuid', label: 'UUID do tubo', ...EXPORTED },
  ...REMARKS,
} as const satisfies Fields

const test = DIAGNOSIS_FIELDS

/** What a pool's result has in common with a tube's. No form of the base API has it. */
export const POOL_TEST_FIELDS = {
  target_pathogen: { ...test.target_pathogen, formName: undefined },
  patogeno_scientific_name: test.patogeno_scientific_name,
  diagnostic_technique: { ...test.diagnostic_technique, formName: undefined },
  event_date: { ...test.event_date, formName: undefined },
  sample_attribute: test.sample_attribute,
  inconclusive_reason: test.inconclusive_reason,
  run: test.run,
  ct: test.ct,
  gene: test.gene,
  agent_found: test.agent_found,
  institution_name_input: { ...test.institution_name_input, formName: undefined },
  ...REMARKS,
} as const satisfies Fields

export const POOL_RESULT_FIELDS = {
  uuid: { ...UUID, ...EXPORTED },
  pool_uuid: POOL_UUID,
  ...POOL_TEST_FIELDS,
} as const satisfies Fields
