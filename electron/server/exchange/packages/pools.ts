/*
 * A pool stays in its laboratory, since its other tubes may be anyone's. A tube that waits for its retest has no test of
 * its own, and the other laboratory would take it for untested. So it travels with an inconclusive one that says why.
 */
import { v5 as derivedUuid } from 'uuid'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { waitingMembers } from '../../store/list/pools.ts'
import { listOf, parsedRowsWhere } from '../../store/rows/look-up.ts'
import type { Db } from '../../store/visibility/find.ts'
import { storedByUuid } from './tests.ts'

const NAMESPACE = '6f1f0c52-7b0e-4c53-9d0b-3f5a8e2c41d7'

/** The samples' tests, oldest first, and then one for each of their tubes that waits. */
export async function testsToSend(db: Db, sampleIds: readonly number[]): Promise<LooseValues[]> {
  const tests = await parsedRowsWhere(db, 'diagnosis', 'sample_id', sampleIds)
  const waiting = await waitingMembers(db)
    .select('a.uuid as tube')
    .where('a.sample_id', 'in', listOf(db, [0, ...sampleIds]))
    .orderBy('a.id')
    .execute()
  const results = await storedByUuid(
    db,
    'pool_result',
    waiting.map(({ uuid }) => uuid),
  )
  return [
    ...tests.sort((a, b) => Number(a.id) - Number(b.id)),
    ...waiting.map(({ uuid: result, tube, sample_id, aliquot_id, pool_code }) => {
      const uuid = derivedUuid(result + tube, NAMESPACE)
      return {
        ...results.get(result),
        ...{ id: uuid, uuid, sample_id, aliquot_id, pool_code, ct: null, agent_found: null },
        sample_attribute: 'inconclusivo',
        inconclusive_reason: 'Está em um pool positivo, e aguarda o reteste individual',
      }
    }),
  ]
}
