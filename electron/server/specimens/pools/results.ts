import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { POOL_TEST_FIELDS } from '../../../domain/catalogue/pool.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { pick } from '../../store/rows/rows.ts'
import type { Actor } from '../../store/visibility/actor.ts'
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

function questionOf({ pool_uuid, values }: PoolTest): string {
  return JSON.stringify([pool_uuid, values.patogeno_scientific_name, values.diagnostic_technique ?? null])
}

/** A pool that is positive or doubtful in one gene is no negative pool for having missed another. */
function withoutMissedGenes(tests: readonly PoolTest[]): PoolTest[] {
  const suspect = new Set(
    tests.filter(({ values }) => values.sample_attribute !== 'negativo').map(questionOf),
  )
  return tests.filter((test) => test.values.sample_attribute !== 'negativo' || !suspect.has(questionOf(test)))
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
  const diagnoses = withoutMissedGenes(tests).flatMap(({ pool_uuid, values }): Change[] => {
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
