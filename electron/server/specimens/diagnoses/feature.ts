import { z } from 'zod'
import { aliquotSchema } from '../../../domain/aliquots/schemas.ts'
import { diagnosisSchema } from '../../../domain/diagnoses/schemas.ts'
import { pageOf } from '../../../domain/page.ts'
import { presentAliquotsOf } from '../aliquots/present.ts'
import { type Actor, requireOwner } from '../../store/visibility/actor.ts'
import { type Db, findChild, findSample, parentOf } from '../../store/visibility/find.ts'
import { answerRepeat, findByUuid } from '../deposit/repeats.ts'
import { bodyOf, countOf, listQuery, optionalCode, optionalId, refuseWith } from '../deposit/requests.ts'
import { createDiagnosis, ensurePathogen } from '../../store/changes/create.ts'
import { readValues, requireVersion } from '../../store/changes/input.ts'
import { type Changes, updateEntity } from '../../store/changes/store.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { deleteDiagnosis, findTarget, requireSupersedable } from './links.ts'
import { liveDiagnoses, presentDiagnoses, presentDiagnosesOf, presentDiagnosis } from './present.ts'
import { testRunRoutes } from './test-runs.ts'

const PATH = '/api/diagnostics/diagnosticos/'

const diagnosisBody = bodyOf('diagnosis', {
  aliquota_id_input: optionalId,
  material_sample_id_input: optionalCode,
  supersedes: optionalId.describe('The id of the diagnosis that this one replaces'),
})

const sampleQuery = z.object({ material_sample_id: z.string().max(200) })

async function requireDiagnosis(db: Db, actor: Actor, id: number) {
  const found = await findChild(db, actor, 'diagnosis', id)
  if (!found) throw notFound('Diagnóstico não encontrado.')
  return found
}

const create = defineRoute({
  method: 'POST',
  path: PATH,
  summary: 'Create a diagnosis of an aliquot, or directly of a sample',
  access: 'member',
  status: 201,
  body: diagnosisBody,
  returns: diagnosisSchema,
  handler: ({ actor, body, write }) =>
    write(async (w) => {
      const target = await findTarget(w.db, actor, body)
      const reading = readValues(w.db, 'diagnosis', body)
      if ('errors' in target) return refuseWith(target.errors, reading)
      const values = await reading
      const earlier = await findByUuid(w.db, 'diagnosis', values.uuid)
      if (earlier?.sample_id === target.sample_id)
        return answerRepeat(
          earlier,
          { ...values, ...target },
          await presentDiagnosis(w.db, actor, earlier.id),
        )
      if (body.supersedes) await requireSupersedable(w.db, body.supersedes, target.sample_id)
      const { id } = await createDiagnosis(w, { ...values, ...target, supersedes_id: body.supersedes })
      return presentDiagnosis(w.db, actor, id)
    }),
})

const list = defineRoute({
  method: 'GET',
  path: PATH,
  summary: 'List diagnoses',
  access: 'member',
  query: listQuery,
  returns: pageOf(diagnosisSchema),
  async handler({ ctx, actor, query, request }) {
    const all = liveDiagnoses(ctx.db.read)
    const results = await presentDiagnoses(actor, all.limit(query.page_size).offset(offsetOf(query)))
    return paged(request, query, results, await countOf(all))
  },
})

const bySample = defineRoute({
  method: 'GET',
  path: `${PATH}by_amostra/`,
  summary: "A sample's diagnoses, the oldest first",
  access: 'member',
  query: sampleQuery,
  returns: z.array(diagnosisSchema),
  async handler({ ctx, actor, query }) {
    const found = await findSample(ctx.db.read, actor, query.material_sample_id)
    return found ? presentDiagnosesOf(ctx.db.read, actor, found.sample.id) : []
  },
})

const available = defineRoute({
  method: 'GET',
  path: `${PATH}aliquotas_disponiveis/`,
  summary: "A sample's aliquots that have no diagnosis",
  access: 'member',
  query: sampleQuery,
  returns: z.array(aliquotSchema),
  async handler({ ctx, actor, query }) {
    const found = await findSample(ctx.db.read, actor, query.material_sample_id)
    return found
      ? presentAliquotsOf(ctx.db.read, found.sample.id, parentOf(actor, found), { untested: true })
      : []
  },
})

const read = defineRoute({
  method: 'GET',
  path: `${PATH}:id/`,
  summary: 'One diagnosis',
  access: 'member',
  params: idParams,
  returns: diagnosisSchema,
  async handler({ ctx, actor, params }) {
    const found = await presentDiagnosis(ctx.db.read, actor, params.id)
    if (!found) throw notFound('Diagnóstico não encontrado.')
    return found
  },
})

const update = defineRoute({
  method: 'PUT',
  path: `${PATH}:id/`,
  summary: 'Change the fields sent',
  access: 'member',
  params: idParams,
  body: diagnosisBody,
  returns: diagnosisSchema,
  handler: ({ actor, params, body, write }) =>
    write(async (w) => {
      const { row, host } = await requireDiagnosis(w.db, actor, params.id)
      requireOwner(actor, host.owner_id)
      await requireVersion(body.version, row, () => presentDiagnosis(w.db, actor, row.id))
      const changes: Changes<'diagnosis'> = await readValues(w.db, 'diagnosis', body, row)
      // Only an explicit null takes a diagnosis off its aliquot.
      if (body.aliquota_id_input || (body.aliquota_id_input === null && body.material_sample_id_input)) {
        const target = await findTarget(w.db, actor, body)
        if ('errors' in target) throw invalid(target.errors)
        if (target.sample_id !== row.sample_id)
          throw invalid({ aliquota_id_input: ['Um diagnóstico não pode passar para outra amostra.'] })
        changes.aliquot_id = target.aliquot_id
      }
      if (body.supersedes) await requireSupersedable(w.db, body.supersedes, row.sample_id, row.id)
      if (changes.patogeno_scientific_name) {
        const category = changes.target_pathogen ?? row.target_pathogen
        changes.patogeno_scientific_name = await ensurePathogen(w, changes.patogeno_scientific_name, category)
      }
      await updateEntity(w, 'diagnosis', row, { ...changes, supersedes_id: body.supersedes })
      return presentDiagnosis(w.db, actor, row.id)
    }),
})

const remove = defineRoute({
  method: 'DELETE',
  path: `${PATH}:id/`,
  summary: 'Delete a diagnosis; the history keeps what it said',
  access: 'member',
  params: idParams,
  handler: ({ actor, params, write }) =>
    write(async (w) => {
      const { row, host } = await requireDiagnosis(w.db, actor, params.id)
      requireOwner(actor, host.owner_id)
      await deleteDiagnosis(w, row)
    }),
})

export const diagnosesFeature: Feature = {
  routes: [create, list, bySample, available, read, update, remove, ...testRunRoutes],
}
