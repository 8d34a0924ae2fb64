import { z } from 'zod'
import { ALIQUOT_DEFAULTS, ALIQUOT_KEY_MISSING, aliquotSchema } from '../../../domain/aliquots/schemas.ts'
import { pageOf } from '../../../domain/page.ts'
import { type Actor, owns, requireOwner } from '../../store/visibility/actor.ts'
import { type Db, findChild, findSample, liveSamples, parentOf } from '../../store/visibility/find.ts'
import { answerRepeat, findByUuid } from '../deposit/repeats.ts'
import { bodyOf, countOf, listQuery, optionalCode, refuseWith } from '../deposit/requests.ts'
import { readValues, requireVersion } from '../../store/changes/input.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'
import { deleteEntity, insertEntity, updateEntity } from '../../store/changes/store.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { badRequest, invalid, notFound } from '../../platform/http/errors.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { presentAliquot } from './present.ts'

const aliquotBody = bodyOf('aliquot', {
  material_sample_id_input: optionalCode,
  materialSampleID: optionalCode,
})

async function requireAliquot(db: Db, actor: Actor, id: number) {
  const found = await findChild(db, actor, 'aliquot', id)
  if (!found) throw notFound(`Alíquota ${id} não encontrada`)
  return found
}

/** An amount that comes with no unit is in the default one. */
function withDefaultUnits(
  body: Record<string, unknown>,
  stored?: Stored<'aliquot'>,
): Record<string, unknown> {
  const filled = { ...body }
  const { sample_size_unit_volume: volume, sample_size_unit_weight: weight } = ALIQUOT_DEFAULTS
  if ((body.sample_size_value_volume ?? body.volumeAliquota ?? '') !== '')
    filled.sample_size_unit_volume ||= body.unidadeVolume || (stored?.sample_size_unit_volume ?? volume)
  if ((body.sample_size_value_weight ?? body.pesoAliquota ?? '') !== '')
    filled.sample_size_unit_weight ||= body.unidadePeso || (stored?.sample_size_unit_weight ?? weight)
  return filled
}

const list = defineRoute({
  method: 'GET',
  path: '/api/aliquotas/',
  summary: 'List aliquots, of one sample or of all',
  access: 'member',
  query: listQuery.extend({ material_sample_id: z.string().max(200).optional() }),
  returns: pageOf(aliquotSchema),
  async handler({ ctx, actor, query, request }) {
    let aliquots = liveSamples(ctx.db.read).innerJoin('aliquots', 'aliquots.sample_id', 'samples.id')
    if (query.material_sample_id)
      aliquots = aliquots.where('material_sample_id', '=', query.material_sample_id)
    const rows = await aliquots
      .selectAll('aliquots')
      .select(['samples.material_sample_id', 'hosts.owner_id'])
      .orderBy('aliquots.sample_id')
      .orderBy('aliquots.material_entity')
      .limit(query.page_size)
      .offset(offsetOf(query))
      .execute()
    const results = rows.map((row) =>
      presentAliquot(fromRow('aliquot', row), { ...row, isOwner: owns(actor, row.owner_id) }),
    )
    return paged(request, query, results, await countOf(aliquots))
  },
})

const read = defineRoute({
  method: 'GET',
  path: '/api/aliquotas/:id/',
  summary: 'One aliquot',
  access: 'member',
  params: idParams,
  returns: aliquotSchema,
  async handler({ ctx, actor, params }) {
    const found = await requireAliquot(ctx.db.read, actor, params.id)
    return presentAliquot(found.row, parentOf(actor, found))
  },
})

const create = defineRoute({
  method: 'POST',
  path: '/api/aliquotas/',
  summary: 'Create an aliquot',
  access: 'member',
  status: 201,
  body: aliquotBody,
  returns: aliquotSchema,
  handler: ({ actor, body, write }) =>
    write(async (w) => {
      const code = body.material_sample_id_input || body.materialSampleID
      const found = code ? await findSample(w.db, actor, code) : undefined
      if (found) requireOwner(actor, found.host.owner_id)
      const reading = readValues(w.db, 'aliquot', withDefaultUnits(body))
      if (!found) {
        const message = code ? `Amostra ${code} não encontrada.` : ALIQUOT_KEY_MISSING
        return refuseWith({ material_sample_id_input: [message] }, reading)
      }
      const values = await reading
      const parent = parentOf(actor, found)
      const earlier = await findByUuid(w.db, 'aliquot', values.uuid)
      if (earlier?.sample_id === found.sample.id)
        return answerRepeat(earlier, values, presentAliquot(earlier, parent))
      return presentAliquot(
        await insertEntity(w, 'aliquot', { ...values, sample_id: found.sample.id }),
        parent,
      )
    }),
})

const update = defineRoute({
  method: 'PUT',
  path: '/api/aliquotas/:id/',
  summary: 'Change the fields sent',
  access: 'member',
  params: idParams,
  body: aliquotBody,
  returns: aliquotSchema,
  handler: ({ actor, params, body, write }) =>
    write(async (w) => {
      const found = await requireAliquot(w.db, actor, params.id)
      const parent = parentOf(actor, found)
      requireOwner(actor, found.host.owner_id)
      if (body.material_sample_id_input && body.material_sample_id_input !== parent.material_sample_id)
        throw invalid({ material_sample_id_input: ['Uma alíquota não pode passar para outra amostra.'] })
      await requireVersion(body.version, found.row, () => presentAliquot(found.row, parent))
      const changes = await readValues(w.db, 'aliquot', withDefaultUnits(body, found.row), found.row)
      return presentAliquot(await updateEntity(w, 'aliquot', found.row, changes), parent)
    }),
})

const remove = defineRoute({
  method: 'DELETE',
  path: '/api/aliquotas/:id/',
  summary: 'Delete an aliquot that has no diagnosis',
  access: 'member',
  params: idParams,
  handler: ({ actor, params, write }) =>
    write(async (w) => {
      const { row, host } = await requireAliquot(w.db, actor, params.id)
      requireOwner(actor, host.owner_id, `Sem permissão para deletar alíquota ${row.id}`)
      if ((await countOf(w.db.selectFrom('diagnoses').where('aliquot_id', '=', row.id))) > 0) {
        throw badRequest(
          `A alíquota #${row.material_entity} tem diagnóstico. Exclua o diagnóstico antes, ou marque o tubo como esgotado.`,
          'has_diagnoses',
        )
      }
      await deleteEntity(w, 'aliquot', row)
    }),
})

export const aliquotsFeature: Feature = { routes: [list, read, create, update, remove] }
