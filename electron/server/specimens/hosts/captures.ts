import { animalId, markKey } from '../../../domain/hosts/animal.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'
import type { Db } from '../../store/visibility/find.ts'

/** The ids of the hosts that carry any of these marks, however each was spelt. */
export function markedWith(db: Db, marks: readonly (string | null)[]) {
  const keys = new Set(marks.map((mark) => markKey(mark) ?? ''))
  return db
    .selectFrom('records')
    .select('host_id')
    .where('mark_key', 'in', [...keys])
}

/** The captures of these hosts' animals that are not among them. */
export async function otherCaptures(db: Db, hosts: readonly Stored<'host'>[]): Promise<Stored<'host'>[]> {
  const animals = new Set(hosts.flatMap((host) => animalId(host) ?? []))
  if (animals.size === 0) return []
  const given = new Set(hosts.map(({ id }) => id))
  const marked = markedWith(
    db,
    hosts.map((host) => host.individual_mark),
  )
  const rows = await db.selectFrom('hosts').selectAll().where('id', 'in', marked).orderBy('id').execute()
  return rows
    .filter((row) => !given.has(row.id) && animals.has(animalId(row) ?? ''))
    .map((row) => fromRow('host', row))
}
