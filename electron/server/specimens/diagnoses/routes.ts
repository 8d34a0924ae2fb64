import { presentAliquotsOf } from '../aliquots/present.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { type Actor, requireOwner } from '../../store/visibility/actor.ts'
import { type Db, findChild, findSample, parentOf } from '../../store/visibility/find.ts'
import { answerRepeat, findByUuid } from '../deposit/repeats.ts'
import { countOf, refuseWith } from '../deposit/requests.ts'
import { readValues, requireVersion } from '../../store/changes/input.ts'
import type { Changes } from '../../store/rows/rows.ts'
import { insertEntity, updateEntity } from '../../store/changes/apply.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { deleteDiagnosis, findTarget, requireSupersedable } from './links.ts'
import { liveDiagnoses, presentDiagnoses, presentDiagnosesOf, presentDiagnosis } from './present.ts'

async function requireDiagnosis(db: Db, actor: Actor, id: number) {
  const found = await findChild(db, actor, 'diagnosis', id)
  if (!found) throw notFound('Diagnóstico não encontrado.')
  return found
}

export const diagnosisRoutes = {
  'diagnoses.create': ({ actor, body, write }) =>
    write(async (writer) => {
      const target = await findTarget(writer.db, actor, body)
      const reading = readValues(writer.db, 'diagnosis', body)
      if ('errors' in target) return refuseWith(target.errors, reading)
      const values = await reading
      const earlier = await findByUuid(writer.db, 'diagnosis', values.uuid)
      if (earlier?.sample_id === target.sample_id)
        return answerRepeat(
          earlier,
          { ...values, ...target },
          await presentDiagnosis(writer.db, actor, earlier.id),
        )
      if (body.supersedes) await requireSupersedable(writer.db, body.supersedes, target.sample_id)
      const { id } = await insertEntity(writer, 'diagnosis', {
        ...values,
        ...target,
        supersedes_id: body.supersedes,
      })
      return presentDiagnosis(writer.db, actor, id)
    }),

  async 'diagnoses.all'({ ctx, actor, query, request }) {
    const all = liveDiagnoses(ctx.db.read)
    const results = await presentDiagnoses(actor, all.limit(query.page_size).offset(offsetOf(query)))
    return paged(request, query, results, await countOf(all))
  },

  async 'diagnoses.ofSample'({ ctx, actor, query }) {
    const found = await findSample(ctx.db.read, actor, query.material_sample_id)
    return found ? presentDiagnosesOf(ctx.db.read, actor, found.sample.id) : []
  },

  async 'diagnoses.availableAliquots'({ ctx, actor, query }) {
    const found = await findSample(ctx.db.read, actor, query.material_sample_id)
    return found
      ? presentAliquotsOf(ctx.db.read, found.sample.id, parentOf(actor, found), { untested: true })
      : []
  },

  async 'diagnoses.read'({ ctx, actor, params }) {
    const found = await presentDiagnosis(ctx.db.read, actor, params.id)
    if (!found) throw notFound('Diagnóstico não encontrado.')
    return found
  },

  'diagnoses.update': ({ actor, params, body, write }) =>
    write(async (writer) => {
      const { row, host } = await requireDiagnosis(writer.db, actor, params.id)
      requireOwner(actor, host.owner_id)
      await requireVersion(body.version, row, () => presentDiagnosis(writer.db, actor, row.id))
      const changes: Changes<'diagnosis'> = await readValues(writer.db, 'diagnosis', body, row)
      // Only an explicit null takes a diagnosis off its aliquot.
      if (body.aliquota_id_input || (body.aliquota_id_input === null && body.material_sample_id_input)) {
        const target = await findTarget(writer.db, actor, body)
        if ('errors' in target) throw invalid(target.errors)
        if (target.sample_id !== row.sample_id)
          throw invalid({ aliquota_id_input: ['Um diagnóstico não pode passar para outra amostra.'] })
        changes.aliquot_id = target.aliquot_id
      }
      if (body.supersedes) await requireSupersedable(writer.db, body.supersedes, row.sample_id, row.id)
      writer.changeSet.reason = body.reason || null
      await updateEntity(writer, 'diagnosis', row, { ...changes, supersedes_id: body.supersedes })
      return presentDiagnosis(writer.db, actor, row.id)
    }),

  'diagnoses.delete': ({ actor, params, write }) =>
    write(async (writer) => {
      const { row, host } = await requireDiagnosis(writer.db, actor, params.id)
      requireOwner(actor, host.owner_id)
      await deleteDiagnosis(writer, row)
    }),
} satisfies Routes
