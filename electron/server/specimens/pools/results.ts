import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { POOL_TEST_FIELDS } from '../../../domain/catalogue/pool.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import { pick } from '../../store/rows/rows.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { type Member, requirePools } from './members.ts'

export interface PoolTest {
  pool_uuid: string
  /** A diagnosis's columns, already checked, without its UUID, sample and tube. */
  values: LooseValues
}

/**
 * Who gets a diagnosis of a pool's result. A negative is true of every sample. A positive is one finding, so it goes to one
 * sample, and only where the pool is known to be of one animal.
 */
function receivers(result: unknown, members: readonly Member[], tubeCount: number): Member[] {
  if (result === 'negativo') return [...new Map(members.map((member) => [member.sample_id, member])).values()]
  const oneAnimal = members.length === tubeCount && new Set(members.map(({ animal }) => animal)).size === 1
  return result === 'positivo' && oneAnimal ? members.slice(0, 1) : []
}

function questionOf(test: Record<string, unknown>): string {
  return JSON.stringify([test.pool_uuid, test.patogeno_scientific_name, test.diagnostic_technique ?? null])
}

/** A pool that is positive in one gene, or in an earlier run, is no negative pool for having missed another. */
async function withoutOverruled(db: Db, tests: readonly PoolTest[]): Promise<PoolTest[]> {
  const rowOf = ({ pool_uuid, values }: PoolTest): LooseValues => ({ ...values, pool_uuid })
  const stored = await rowsWhere(
    db,
    'pool_results',
    'pool_uuid',
    tests.map(({ pool_uuid }) => pool_uuid),
  )
  const positive = new Set(
    [...stored, ...tests.map(rowOf)].filter((test) => test.sample_attribute === 'positivo').map(questionOf),
  )
  return tests.filter(
    (test) => test.values.sample_attribute !== 'negativo' || !positive.has(questionOf(rowOf(test))),
  )
}

/** Records results of pools in the writer's change set, with the diagnoses that follow from them. Gives the ids of those. */
export async function recordPoolResults(
  writer: Writer,
  actor: Actor,
  tests: readonly PoolTest[],
): Promise<number[]> {
  const pools = await requirePools(
    writer.db,
    actor,
    tests.map(({ pool_uuid }) => pool_uuid),
  )
  const deciding = await withoutOverruled(writer.db, tests)
  const diagnoses = deciding.flatMap(({ pool_uuid, values }): Change[] => {
    const pool = pools.get(pool_uuid)
    if (!pool?.members.length) throw badRequest(`Todos os tubos do pool ${pool?.code} estão na lixeira.`)
    const unsure =
      values.sample_attribute === 'positivo' && new Set(pool.members.map((each) => each.sample_id)).size > 1
    const note = unsure && 'O pool tinha várias amostras deste animal: não se sabe qual delas é a positiva.'
    const notes = [values.notes, note].filter(Boolean).join('\n') || null
    return receivers(values.sample_attribute, pool.members, pool.tube_count).map(
      ({ sample_id, aliquot_id }) => ({
        entity: 'diagnosis',
        values: { ...values, notes, sample_id, aliquot_id, pool_code: pool.code },
      }),
    )
  })
  await applyChanges(
    writer,
    tests.map(({ pool_uuid, values }) => ({
      entity: 'pool_result',
      values: { ...pick(values, [...Object.keys(POOL_TEST_FIELDS), 'run_uuid']), pool_uuid },
    })),
  )
  return applyChanges(writer, diagnoses)
}
