import { failure } from './errors.ts'
import { listOf } from './replies.ts'
import type { EndpointArgs } from '../domain/api/table.ts'
import { isConnectionError } from '../domain/app-error.ts'
import { sampleId, splitSampleId } from '../domain/catalogue/codes.ts'
import type { TypedForm } from '../domain/deposit/drafts.ts'
import type { RowSave, SentValues } from '../domain/deposit/save.ts'
import { type Sample, sampleSchema, sampleSummarySchema } from '../domain/samples/schemas.ts'
import type { Api } from './api.ts'

const SUMMARY_FIELDS = 'material_sample_id,hospedeiro_catalog_number,material_sample'

export function listSamplesOf(api: Api, hostId: number): Promise<Sample[]> {
  return api
    .listAll(sampleSchema, 'samples.list', { hospedeiro: hostId })
    .catch(failure('Erro ao listar amostras'))
}

/** A server that refuses `fields`, or takes it so strictly as to leave the ids out, is asked for whole samples. */
export function listSampleSummaries(api: Api, query: EndpointArgs<'samples.list'>) {
  const summaries = listOf(sampleSummarySchema)
  const whole = () => api.read(summaries, 'samples.list', query)
  return api
    .read(summaries, 'samples.list', { ...query, fields: SUMMARY_FIELDS })
    .then(
      (samples) => (samples.every(({ id }) => id) ? samples : whole()),
      (error: unknown) => {
        if (isConnectionError(error)) throw error
        return whole()
      },
    )
    .catch(failure('Erro ao carregar amostras'))
}

/** The id that follows those of the host's samples, for a server that may expect the client to make it. */
async function proposeId(api: Api, { hospedeiro, catalog_number: number }: SentValues): Promise<SentValues> {
  const siblings = await listSamplesOf(api, Number(hospedeiro))
  const last = Math.max(
    0,
    ...siblings.map((sample) => splitSampleId(sample.material_sample_id ?? '')?.serial ?? 0),
  )
  return { material_sample_id: sampleId(typeof number === 'string' ? number : null, last + 1) }
}

async function createSample(api: Api, values: SentValues, serverMakesIds: boolean): Promise<Sample> {
  const made = serverMakesIds ? {} : await proposeId(api, values)
  return api.call('samples.create', { arctos: false, ...made, ...values, is_draft: false })
}

export function saveSample(
  api: Api,
  { id, version, values }: RowSave,
  serverMakesIds: boolean,
): Promise<Sample> {
  const saving = id
    ? api.call('samples.update', { ...values, version, id })
    : createSample(api, values, serverMakesIds)
  return saving.catch(failure('Erro ao salvar amostra'))
}

export async function saveSampleDraft(api: Api, values: SentValues, form: TypedForm): Promise<void> {
  await api.send('samples.saveDraft', { ...values, is_draft: true, draft_form: form })
}
