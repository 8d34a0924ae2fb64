/* What an undo may do to pools. A pool keeps its tubes for as long as it has a result. */
import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { listOf, valuesInUse } from '../rows/look-up.ts'
import type { Kind } from '../rows/rows.ts'
import { FOREIGN, type Undoing } from './undoing.ts'

/** Children first. */
export const POOL_ROWS = ['pool_result', 'pool_member', 'pool'] as const satisfies Kind[]

/** The row's column that others name, and the table and column that name it. */
const NAMED_BY: Partial<Record<Kind, [own: string, table: keyof Tables, column: string, reason: string][]>> =
  {
    aliquot: [['uuid', 'pool_members', 'aliquot_uuid', 'Está em um pool.']],
    pool_member: [['pool_uuid', 'pool_results', 'pool_uuid', 'O pool já tem resultado.']],
    pool: [['uuid', 'pool_members', 'pool_uuid', 'Tem tubos que permanecem.']],
  }

async function foreignPools({ writer: { db }, options }: Undoing, uuids: string[]): Promise<Set<unknown>> {
  const tubes = await db
    .selectFrom('pool_members')
    .innerJoin('aliquots', 'aliquots.uuid', 'aliquot_uuid')
    .innerJoin('samples', 'samples.id', 'aliquots.sample_id')
    .innerJoin('hosts', 'hosts.id', 'samples.host_id')
    .select(['pool_uuid', 'owner_id'])
    .where('pool_uuid', 'in', listOf(db, ['', ...uuids]))
    .execute()
  return new Set(tubes.flatMap((tube) => (options.ownerIds.includes(tube.owner_id) ? [] : tube.pool_uuid)))
}

/** Which of these pools some run's wells hold. */
export async function poolsOnPlates(db: Kysely<Tables>, uuids: readonly string[]): Promise<Set<unknown>> {
  const runs = await db.selectFrom('runs').select('wells').where('wells', 'like', '%"pool"%').execute()
  const plated = new Set(runs.flatMap(({ wells }) => wells.match(/[\da-f-]{36}/g) ?? []))
  return new Set(uuids.filter((uuid) => plated.has(uuid)))
}

/** Why rows that the change set made must stay, by their UUIDs. */
export async function keptForPools(undoing: Undoing, entity: Kind, rows: readonly LooseValues[]) {
  const reasons = new Map<unknown, string>()
  const column = (name: string) => rows.map((row) => String(row[name]))
  for (const [own, table, other, reason] of NAMED_BY[entity] ?? []) {
    const used = await valuesInUse(undoing.writer.db, table, other, column(own))
    for (const row of rows) if (used.has(String(row[own]))) reasons.set(row.uuid, reason)
  }
  if (entity === 'pool_member') {
    const plated = await poolsOnPlates(undoing.writer.db, column('pool_uuid'))
    for (const row of rows)
      if (plated.has(row.pool_uuid) && !reasons.has(row.uuid))
        reasons.set(row.uuid, 'O pool está em uma corrida.')
  }
  if (entity === 'pool_member' || entity === 'pool_result') {
    const foreign = await foreignPools(undoing, column('pool_uuid'))
    for (const row of rows) if (foreign.has(row.pool_uuid)) reasons.set(row.uuid, FOREIGN)
  }
  return reasons
}

/** A result does not come back to a pool that was deleted since. */
export async function ofPresentPools(
  db: Kysely<Tables>,
  rows: readonly LooseValues[],
): Promise<LooseValues[]> {
  const present = await valuesInUse(
    db,
    'pools',
    'uuid',
    rows.map((row) => String(row.pool_uuid)),
  )
  return rows.filter((row) => present.has(String(row.pool_uuid)))
}
