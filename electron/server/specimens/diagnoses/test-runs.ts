import { v7 as newUuid } from 'uuid'
import { MAX_BATCH } from '../../../domain/deposit/row.ts'
import { PER_TEST_FIELDS, type TestTarget } from '../../../domain/diagnoses/schemas.ts'
import { hostLabel } from '../../../domain/hosts/schemas.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import { type Db, liveSamples } from '../../store/visibility/find.ts'
import { findByUuid } from '../deposit/repeats.ts'
import { readValues } from '../../store/changes/input.ts'
import { ApiError, badRequest } from '../../platform/http/errors.ts'
import { findByCode } from '../tubes/tubes.ts'
import { findTarget } from './links.ts'
import { insertEntity } from '../../store/changes/apply.ts'

function tubes(db: Db) {
  return liveSamples(db).leftJoin('aliquots', 'aliquots.sample_id', 'samples.id')
}

async function presentTargets(actor: Actor, query: ReturnType<typeof tubes>): Promise<TestTarget[]> {
  const rows = await query
    .select(['samples.id', 'material_sample_id', 'other_sample_id', 'material_sample', 'samples.event_date'])
    .select(['aliquots.id as aliquot_id', 'tube_id', 'other_material_entity', 'tube_status'])
    .select(['owner_id', 'catalog_number', 'other_catalog_numbers', 'scientific_name'])
    .select((eb) =>
      eb
        .selectFrom('diagnoses')
        .select((count) => count.fn.countAll().as('tests'))
        .whereRef('diagnoses.sample_id', '=', 'samples.id')
        .where((test) =>
          test.or([
            test('diagnoses.aliquot_id', '=', test.ref('aliquots.id')),
            test('aliquots.id', 'is', null),
          ]),
        )
        .as('tests'),
    )
    .orderBy('samples.id')
    .orderBy('material_entity')
    .execute()
  return rows.map((row) => ({
    sample_id: row.id,
    aliquot_id: row.aliquot_id,
    material_sample_id: row.material_sample_id ?? '',
    code: row.tube_id ?? row.material_sample_id ?? '',
    lab_code: row.other_material_entity ?? row.other_sample_id,
    host_label: hostLabel(row),
    material_sample: row.material_sample,
    sample_date: row.event_date,
    tube_status: row.tube_status,
    is_owner: owns(actor, row.owner_id),
    tests: Number(row.tests),
  }))
}

const PER_TEST: readonly string[] = [...PER_TEST_FIELDS, 'uuid']

export const testRunRoutes = {
  async 'diagnoses.findTargets'({ ctx: { db }, actor, body: { code, record_ids } }) {
    if (code)
      return findByCode(db.read, tubes(db.read), code.trim(), (rows) =>
        presentTargets(actor, rows.limit(MAX_BATCH)),
      )
    return {
      results: await presentTargets(actor, tubes(db.read).where('samples.id', 'in', [0, ...record_ids])),
    }
  },

  'diagnoses.recordRun': ({ actor, body, write }) =>
    write(async (writer) => {
      writer.changeSet.kind = 'test-run'
      const errors: Record<string, unknown> = {}
      const ids: number[] = []
      // Without a name, this is all that lists them as one run.
      const unnamed = newUuid()
      const seen = new Set<string>()
      for (const [index, test] of body.tests.entries()) {
        const target = await findTarget(writer.db, actor, test)
        if ('errors' in target) {
          errors[`tests.${index}.target`] = Object.values(target.errors).flat()
          continue
        }
        const key = `${target.sample_id} ${target.aliquot_id}`
        if (seen.has(key)) {
          errors[`tests.${index}.target`] = ['Este tubo aparece duas vezes na corrida.']
          continue
        }
        seen.add(key)
        if (await findByUuid(writer.db, 'diagnosis', test.uuid))
          throw badRequest(
            'Esta corrida já foi registrada. Confira os resultados em Meus Registros.',
            'already_recorded',
          )
        try {
          const values = await readValues(writer.db, 'diagnosis', {
            ...body.shared,
            uuid: null,
            ...test,
            diagnostico_id: null,
          })
          const run_uuid = values.run ? null : unnamed
          ids.push((await insertEntity(writer, 'diagnosis', { ...values, ...target, run_uuid })).id)
        } catch (error) {
          if (!(error instanceof ApiError)) throw error
          for (const [name, messages] of Object.entries(error.body))
            errors[PER_TEST.includes(name) ? `tests.${index}.${name}` : name] = messages
        }
      }
      if (Object.keys(errors).length > 0) throw new ApiError(400, errors)
      return { created: ids.length, ids }
    }),
} satisfies Routes
