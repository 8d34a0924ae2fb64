import { ALIQUOT_KEY_MISSING } from '../../../domain/aliquots/schemas.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { type Actor, owns, requireOwner } from '../../store/visibility/actor.ts'
import { type Db, findChild, findSample, liveSamples, parentOf } from '../../store/visibility/find.ts'
import { answerRepeat, findByUuid } from '../deposit/repeats.ts'
import { countOf, refuseWith } from '../deposit/requests.ts'
import { readValues, requireVersion } from '../../store/changes/input.ts'
import { fromRow } from '../../store/rows/rows.ts'
import { deleteEntity, insertEntity, updateEntity } from '../../store/changes/apply.ts'
import { sourcesAmong } from '../../store/changes/tube-life.ts'
import { badRequest, invalid, notFound } from '../../platform/http/errors.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { withDefaultUnits } from './default-units.ts'
import { presentAliquot } from './present.ts'

async function requireAliquot(db: Db, actor: Actor, id: number) {
  const found = await findChild(db, actor, 'aliquot', id)
  if (!found) throw notFound(`Alíquota ${id} não encontrada`)
  return found
}

export const aliquotRoutes = {
  async 'aliquots.list'({ ctx, actor, query, request }) {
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

  async 'aliquots.read'({ ctx, actor, params }) {
    const found = await requireAliquot(ctx.db.read, actor, params.id)
    return presentAliquot(found.row, parentOf(actor, found))
  },

  'aliquots.create': ({ actor, body, write }) =>
    write(async (writer) => {
      const code = body.material_sample_id_input || body.materialSampleID
      const found = code ? await findSample(writer.db, actor, code) : undefined
      if (found) requireOwner(actor, found.host.owner_id)
      const reading = readValues(writer.db, 'aliquot', withDefaultUnits(body))
      if (!found) {
        const message = code ? `Amostra ${code} não encontrada.` : ALIQUOT_KEY_MISSING
        return refuseWith({ material_sample_id_input: [message] }, reading)
      }
      const values = await reading
      const parent = parentOf(actor, found)
      const earlier = await findByUuid(writer.db, 'aliquot', values.uuid)
      if (earlier?.sample_id === found.sample.id)
        return answerRepeat(earlier, values, presentAliquot(earlier, parent))
      return presentAliquot(
        await insertEntity(writer, 'aliquot', { ...values, sample_id: found.sample.id }),
        parent,
      )
    }),

  'aliquots.update': ({ actor, params, body, write }) =>
    write(async (writer) => {
      const found = await requireAliquot(writer.db, actor, params.id)
      const parent = parentOf(actor, found)
      requireOwner(actor, found.host.owner_id)
      if (body.material_sample_id_input && body.material_sample_id_input !== parent.material_sample_id)
        throw invalid({ material_sample_id_input: ['Uma alíquota não pode passar para outra amostra.'] })
      await requireVersion(body.version, found.row, () => presentAliquot(found.row, parent))
      const changes = await readValues(writer.db, 'aliquot', withDefaultUnits(body, found.row), found.row)
      return presentAliquot(await updateEntity(writer, 'aliquot', found.row, changes), parent)
    }),

  'aliquots.delete': ({ actor, params, write }) =>
    write(async (writer) => {
      const { row, host } = await requireAliquot(writer.db, actor, params.id)
      requireOwner(actor, host.owner_id, `Sem permissão para deletar alíquota ${row.id}`)
      if ((await countOf(writer.db.selectFrom('diagnoses').where('aliquot_id', '=', row.id))) > 0) {
        throw badRequest(
          `A alíquota #${row.material_entity} tem diagnóstico. Exclua o diagnóstico antes, ou marque o tubo como esgotado.`,
          'has_diagnoses',
        )
      }
      if ((await sourcesAmong(writer.db, [row])).size > 0)
        throw badRequest(
          `Da alíquota #${row.material_entity} foram derivados outros tubos. Exclua-os antes, ou marque o tubo como esgotado.`,
          'has_derived',
        )
      await deleteEntity(writer, 'aliquot', row)
    }),
} satisfies Routes
