import { z } from 'zod'
import { replyShape } from '../catalogue/schemas.ts'
import { BUILT_IN_VOCABULARIES, findTerm } from '../catalogue/vocabularies.ts'
import { replyId, replyText, rowId, rowShape } from '../deposit/row.ts'

export const TARGET_MISSING = 'Alíquota ou amostra é obrigatória'

const objectSchema = z.record(z.string(), z.unknown())

function inner(value: unknown, name: string): unknown {
  return objectSchema.safeParse(value).data?.[name]
}

/** The base API names the same values differently in a list and in one diagnosis. */
function underOwnNames(body: unknown): unknown {
  const row = objectSchema.safeParse(body).data
  if (!row) return body
  const result = row.sample_attribute ?? row.resultado
  return {
    ...row,
    target_pathogen: row.target_pathogen ?? row.categoria_patogeno,
    patogeno_scientific_name: row.patogeno_scientific_name ?? row.patogeno_nome ?? row.patogeno_alvo,
    sample_attribute:
      typeof result === 'string' ? (findTerm(BUILT_IN_VOCABULARIES.result, result)?.code ?? result) : result,
    event_date: row.event_date ?? row.data_diagnostico,
    institution_name_input:
      row.institution_name_input ??
      row.instituicao_nome ??
      row.laboratorio ??
      inner(row.institution_id, 'institution_code'),
    aliquota: row.aliquota ?? inner(row.aliquota_info, 'id') ?? row.aliquota_id_input,
    aliquota_numero: row.aliquota_numero ?? inner(row.aliquota_info, 'material_entity'),
    amostra_material_sample_id:
      row.amostra_material_sample_id ?? inner(row.amostra_info, 'material_sample_id'),
  }
}

export const diagnosisSchema = z.preprocess(
  underOwnNames,
  z.object({
    ...replyShape('diagnosis'),
    ...rowShape,
    amostra: replyId,
    amostra_material_sample_id: replyText,
    /** Null for a diagnosis made directly on the sample. */
    aliquota: replyId,
    aliquota_numero: replyId,
    /** The ids of the diagnosis that this one replaces, and of the one that replaced it. */
    supersedes: replyId,
    superseded_by: replyId,
    run_uuid: replyText,
  }),
)

export type Diagnosis = z.infer<typeof diagnosisSchema>

export function resultColor(result: string | null): 'red' | 'green' | 'yellow' {
  return result === 'positivo' ? 'red' : result === 'negativo' ? 'green' : 'yellow'
}

/** What a test run can test: an aliquot, or a sample that has none. */
export const testTargetSchema = z.object({
  sample_id: rowId,
  aliquot_id: replyId,
  material_sample_id: z.string(),
  /** What its label says. */
  code: z.string(),
  lab_code: replyText,
  host_label: z.string(),
  material_sample: replyText,
  sample_date: replyText,
  tube_status: replyText,
  is_owner: z.boolean(),
  /** How many diagnoses it already has. */
  tests: z.number(),
})

export type TestTarget = z.infer<typeof testTargetSchema>

/** The fields in which the tests of one run differ. */
export const PER_TEST_FIELDS = ['sample_attribute', 'ct', 'agent_found', 'inconclusive_reason'] as const

export const testRunReplySchema = z.object({ created: z.number(), ids: z.array(rowId) })
