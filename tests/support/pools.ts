import { recordPoolResults } from '../../electron/server/specimens/pools/results.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { DIAGNOSIS } from './records.ts'

/** Gives a pool a result, as the release of a run does. */
export function testPool(server, { user }, pool, result, values = {}) {
  return writeAs(server.ctx, { userId: user.id, workstation: 'teste' }, (writer) =>
    recordPoolResults(writer, { ...user, ownerIds: [user.id] }, [
      { pool_uuid: pool.uuid, values: { ...DIAGNOSIS, sample_attribute: result, ...values } },
    ]),
  )
}

/** Pools the tubes of these seeded records, and then gives the pool a result. */
export async function testPooled(server, owner, records, { sample_attribute, ...values }) {
  const made = await owner.post('/api/ext/pools/', { pools: [records.map(({ aliquot }) => aliquot.id)] })
  return testPool(server, owner, made.body.results[0], sample_attribute, values)
}
