import { z } from 'zod'
import { aliquotSchema } from '../aliquots/schemas.ts'
import { inputShape } from '../catalogue/schemas.ts'
import { reasonSchema } from '../changes/schemas.ts'
import { bodyOf, listQuery, optionalCode, optionalId } from '../deposit/requests.ts'
import { MAX_BATCH } from '../deposit/row.ts'
import type { Endpoints } from '../endpoint.ts'
import { hostSelectionShape } from '../hosts/schemas.ts'
import { pageOf } from '../page.ts'
import { diagnosisSchema, testRunReplySchema, testTargetSchema } from './schemas.ts'
import { scanOf } from '../scan.ts'

const diagnosisBody = bodyOf('diagnosis', {
  aliquota_id_input: optionalId,
  material_sample_id_input: optionalCode,
  supersedes: optionalId.describe('The id of the diagnosis that this one replaces'),
  reason: reasonSchema.describe('Why a stored diagnosis is changed'),
})

const sampleQuery = z.object({ material_sample_id: z.string().max(200) })

const testSchema = z.looseObject({ aliquota_id_input: optionalId, material_sample_id_input: optionalCode })

export const diagnosesEndpoints = {
  'diagnoses.create': {
    route: 'POST /api/diagnostics/diagnosticos/',
    summary: 'Create a diagnosis of an aliquot, or directly of a sample',
    access: 'member',
    body: diagnosisBody,
    returns: diagnosisSchema,
    status: 201,
    failure: 'Erro ao criar diagnóstico',
  },
  'diagnoses.all': {
    route: 'GET /api/diagnostics/diagnosticos/',
    summary: 'List diagnoses',
    access: 'member',
    long: true,
    query: listQuery,
    returns: pageOf(diagnosisSchema),
    lists: diagnosisSchema,
  },
  'diagnoses.ofSample': {
    route: 'GET /api/diagnostics/diagnosticos/by_amostra/',
    summary: "A sample's diagnoses, the oldest first",
    access: 'member',
    query: sampleQuery,
    returns: z.array(diagnosisSchema),
    lists: diagnosisSchema,
  },
  'diagnoses.availableAliquots': {
    route: 'GET /api/diagnostics/diagnosticos/aliquotas_disponiveis/',
    summary: "A sample's aliquots that have no diagnosis",
    access: 'member',
    query: sampleQuery,
    returns: z.array(aliquotSchema),
    lists: aliquotSchema,
  },
  'diagnoses.read': {
    route: 'GET /api/diagnostics/diagnosticos/:id/',
    summary: 'One diagnosis',
    access: 'member',
    returns: diagnosisSchema,
  },
  'diagnoses.update': {
    route: 'PUT /api/diagnostics/diagnosticos/:id/',
    summary: 'Change the fields sent',
    access: 'member',
    body: diagnosisBody,
    returns: diagnosisSchema,
    failure: 'Erro ao atualizar diagnóstico',
  },
  'diagnoses.delete': {
    route: 'DELETE /api/diagnostics/diagnosticos/:id/',
    summary: 'Delete a diagnosis; the history keeps what it said',
    access: 'member',
    window: true,
    failure: 'Erro ao deletar diagnóstico',
  },
  'diagnoses.findTargets': {
    route: 'POST /api/ext/test-runs/targets/',
    summary: 'Find what can be tested: the tubes of a scanned code, or of some records. It changes nothing',
    access: 'member',
    body: z.object({ code: optionalCode, record_ids: hostSelectionShape.record_ids }),
    returns: scanOf(testTargetSchema),
    failure: 'Erro ao buscar tubos',
  },
  'diagnoses.recordRun': {
    route: 'POST /api/ext/test-runs/',
    summary: 'Record one test for many aliquots or samples: all of them, or none',
    access: 'member',
    body: z.object({
      shared: z.looseObject(inputShape('diagnosis')),
      tests: z
        .array(testSchema)
        .min(1, 'Adicione pelo menos um tubo à corrida.')
        .max(MAX_BATCH, `Uma corrida aceita até ${MAX_BATCH} tubos.`),
    }),
    returns: testRunReplySchema,
    status: 201,
    window: true,
    timeoutMs: 120_000,
    failure: 'Erro ao registrar a corrida',
  },
} as const satisfies Endpoints
