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
