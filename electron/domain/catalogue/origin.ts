/* What one laboratory's package tells another about a record, and what the other therefore may not change. */
import { AMOUNT_UNITS } from './aliquot.ts'
import { type Entity, fieldEntries, type FieldName, type LooseValues } from './entities.ts'

const KEPT_AT_HOME = [
  'uuid',
  'former_ids',
  'origin_lab',
  'notes',
  'extras',
  'carcass_destination',
  'euthanasia_protocol_detail',
]

/** Notes, extra values, tags and other free accounts never travel: they may name a person or a freezer, and no rule can tell. */
export const TRAVELLING = {
  host: fieldEntries('host').flatMap(([name]) => (KEPT_AT_HOME.includes(name) ? [] : name)),
  sample: [
    ...(['material_sample_id', 'other_sample_id', 'material_sample', 'body_part', 'event_date'] as const),
    ...(['recorded_by', 'sampling_protocol', 'transport', 'sis_bio', 'ceua'] as const),
  ] satisfies FieldName<'sample'>[],
  aliquot: [
    ...(['tube_id', 'material_entity', 'other_material_entity', 'preparations', 'event_date'] as const),
    ...(['sample_size_value_volume', 'sample_size_unit_volume'] as const),
    ...(['sample_size_value_weight', 'sample_size_unit_weight'] as const),
    ...(['derived_from', 'derivative', 'extraction_kit', 'concentration'] as const),
  ] satisfies FieldName<'aliquot'>[],
  diagnosis: [
    ...(['diagnostico_id', 'target_pathogen', 'patogeno_scientific_name', 'diagnostic_technique'] as const),
    ...(['event_date', 'sample_attribute', 'inconclusive_reason', 'run', 'ct', 'gene', 'pool_code'] as const),
    ...(['agent_found', 'genbank_accession', 'preparations', 'institution_name_input'] as const),
    ...(['state_province', 'municipality'] as const),
  ] satisfies FieldName<'diagnosis'>[],
} satisfies Partial<Record<Entity, string[]>>

export type Travelling = keyof typeof TRAVELLING

export function travels(entity: string): entity is Travelling {
  return entity in TRAVELLING
}

export const AMOUNT_FIELDS = Object.entries(AMOUNT_UNITS).flat()

/** Where the row hangs, which test it replaces, and what would merge it or publish it as ours. */
const ALSO_LOCKED = ['host_id', 'sample_id', 'aliquot_id', 'supersedes_id', 'former_ids', 'arctos']

/** Whether only the laboratory of origin may change this column of the row. A tube that came with no amount can be given one. */
export function isLocked(entity: string, row: LooseValues, name: string): boolean {
  if (!row.origin_lab || !travels(entity)) return false
  if (AMOUNT_FIELDS.includes(name)) return Boolean(row[name])
  return ALSO_LOCKED.includes(name) || TRAVELLING[entity].some((each) => each === name)
}

export function readOnlyMessage({ origin_lab }: LooseValues): string {
  return `Este registro veio de ${String(origin_lab)}, e só a origem altera os seus dados. Você pode guardar, usar, derivar, testar e devolver os tubos.`
}

export function noNewSampleMessage(origin: unknown): string {
  return `Este animal veio de ${String(origin)}, e só a origem lhe acrescenta amostras. Para um novo tubo, use Derivar.`
}
