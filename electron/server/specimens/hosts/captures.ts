import { animalId, markKey } from '../../../domain/hosts/animal.ts'
import { listed } from '../../store/rows/listed.ts'
import { listOf, rowsWhere, textOf } from '../../store/rows/look-up.ts'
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
  const linked = await rowsWhere(db, 'hosts', 'animal_link', animals, ['id', 'individual_mark'])
  // A capture with no band may be linked to one that has a band, and through it to the others that carry it.
  const marks = [...hosts, ...linked].map((host) => textOf(host.individual_mark))
  const marked = (await markedWith(db, marks).execute()).map(({ host_id }) => host_id)
  const rows = await db
    .selectFrom('hosts')
    .selectAll()
    .where('id', 'in', listOf(db, [0, ...marked, ...linked.map(({ id }) => Number(id))]))
    .where(listed('hosts'))
    .orderBy('id')
    .execute()
  return rows
    .filter((row) => !given.has(row.id) && animals.has(animalId(row) ?? ''))
    .map((row) => fromRow('host', row))
}
