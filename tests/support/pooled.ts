import { randomUUID } from 'node:crypto'
import { recordPoolResults } from '../../electron/server/specimens/pools/results.ts'
import { applyChanges } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { DIAGNOSIS } from './records.ts'

/** Pools the tubes of these seeded records, and gives the pool a result in a change set of its own. */
export async function testPooled(server, { user }, records, values) {
  const [uuid, author] = [randomUUID(), { userId: user.id, workstation: 'teste' }]
  await writeAs(server.ctx, author, (writer) =>
    applyChanges(writer, [
      { entity: 'pool', uuid, values: { tube_count: records.length } },
      ...records.map(({ aliquot }) => ({
        entity: 'pool_member',
        values: { pool_uuid: uuid, aliquot_uuid: aliquot.uuid },
      })),
    ]),
  )
  await writeAs(server.ctx, author, (writer) =>
    recordPoolResults(writer, { ...user, ownerIds: [user.id] }, [
      { pool_uuid: uuid, values: { ...DIAGNOSIS, ...values } },
    ]),
  )
}
