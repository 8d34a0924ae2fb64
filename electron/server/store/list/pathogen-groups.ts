import type { Kysely } from 'kysely'
import { PathogenTree, pathogenKey } from '../../../domain/pathogens/tree.ts'
import { fold } from '../../../domain/text.ts'
import { columnsOfObjects } from '../../platform/db/columns.ts'
import type { Tx } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { readPathogens } from '../rows/stored-names.ts'
import { readTalliedGroups, retallyGroups } from '../tallies/update.ts'
import type { PathogenGroupRow } from './tables.ts'

function groupRows(tree: PathogenTree, name: string): PathogenGroupRow[] {
  const pathogen_key = fold(name)
  const lineage = tree.lineage(name)
  const groups = lineage.filter((pathogen) => !tree.synonymOf(pathogen))
  const rows = new Map<string, PathogenGroupRow>()
  for (const name_key of lineage.flatMap((pathogen) => tree.keysOf(pathogen)))
    rows.set(name_key, { name_key, pathogen_key, name: null, common_names: null, is_nearest: 0 })
  // The nearest goes last, in case two of them share a key.
  for (const [distance, group] of [...(groups.length > 0 ? groups : lineage).entries()].reverse()) {
    const { scientific_name: name, vernacular_name: common_names } = group
    const name_key = pathogenKey(name)
    rows.set(name_key, { name_key, pathogen_key, name, common_names, is_nearest: Number(distance === 0) })
  }
  return [...rows.values()]
}

/** By tested pathogen, the names that a search finds it by. One that another name holds is left out. */
function namesByPathogen(rows: readonly PathogenGroupRow[]): Map<string, string[]> {
  const entries = [...Map.groupBy(rows, (row) => row.pathogen_key)].map(([key, groups]) => {
    const names = groups.map((group) => group.name_key).sort()
    const isHeld = (name: string) => names.some((other) => other !== name && ` ${other}`.includes(` ${name}`))
    return [key, names.filter((name) => !isHeld(name))] as const
  })
  return new Map(entries)
}

async function insertGroups(tx: Tx, names: readonly string[]): Promise<PathogenGroupRow[]> {
  if (names.length === 0) return []
  const tree = new PathogenTree(await readPathogens(tx.db))
  const rows = names.flatMap((name) => groupRows(tree, name))
  await tx.insertColumns('pathogen_groups', columnsOfObjects(rows))
  return rows
}

function readGroups(db: Kysely<Tables>): Promise<PathogenGroupRow[]> {
  return db.selectFrom('pathogen_groups').selectAll().execute()
}

/** Adds the groups of those among `tested` that have none yet. Gives each one's names, by its folded name. */
export async function groupPathogens(tx: Tx, tested: ReadonlySet<string>): Promise<Map<string, string[]>> {
  if (tested.size === 0) return new Map()
  const missing = new Map(Array.from(tested, (name) => [fold(name), name]))
  const known = (await readGroups(tx.db)).filter((row) => missing.has(row.pathogen_key))
  for (const row of known) missing.delete(row.pathogen_key)
  return namesByPathogen([...known, ...(await insertGroups(tx, [...missing.values()]))])
}

/** Works every group out again from the list of pathogens. Gives the hosts whose search text that outdates. */
export async function regroupPathogens(tx: Tx): Promise<number[]> {
  const before = namesByPathogen(await readGroups(tx.db))
  const tallied = await readTalliedGroups(tx.db)
  await tx.db.deleteFrom('pathogen_groups').execute()
  const tested = await tx.db
    .selectFrom('record_tests')
    .select(({ fn }) => fn.min<string>('pathogen').as('name'))
    .groupBy('pathogen_key')
    .execute()
  const pooled = await tx.db
    .selectFrom('pool_results')
    .select('patogeno_scientific_name as name')
    .distinct()
    .execute()
  const names = new Map([...pooled, ...tested].map(({ name }) => [fold(name), name]))
  const after = namesByPathogen(await insertGroups(tx, [...names.values()]))
  await retallyGroups(tx, tallied)
  // A pathogen with no groups until now is in a list that an upgrade is about to rebuild.
  const changed = [...before].flatMap(([key, was]) => (was.join() === after.get(key)?.join() ? [] : key))
  if (changed.length === 0) return []
  const hosts = await tx.db
    .selectFrom('record_tests as t')
    .innerJoin('records as r', 'r.seq', 't.seq')
    .select('r.host_id')
    .distinct()
    .where('t.pathogen_key', 'in', changed)
    .execute()
  return hosts.map((host) => host.host_id)
}
