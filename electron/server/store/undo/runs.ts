/* A run's wells, readings and release mean something only together, so a run goes back only from exactly where a change left it. */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { rowsWhere, textOf, valuesInUse } from '../rows/look-up.ts'
import type { Kind } from '../rows/rows.ts'
import type { Undoing } from './undoing.ts'

export const RUN_ROWS = ['run', 'assay'] as const satisfies Kind[]

export const RUN_COLUMNS = ['format', 'assay_uuid', 'rules', 'wells', 'readings', 'overrules', 'released_at']

/** A deleted test does not come back once the release that made it was undone, even if its run was released again. */
export async function unlessUnreleased(
  undoing: Undoing,
  entity: Kind,
  rows: LooseValues[],
): Promise<LooseValues[]> {
  if (entity !== 'diagnosis') return rows
  const { db } = undoing.writer
  const uuids = rows.flatMap(({ run_uuid }) => textOf(run_uuid) ?? [])
  const runs = await rowsWhere(db, 'runs', 'uuid', uuids, ['uuid', 'released_at'])
  const releases = new Map<unknown, string | null>(runs.map((run) => [run.uuid, textOf(run.released_at)]))
  // Typed results have a run's UUID too, but never had its row.
  for (const uuid of await valuesInUse(db, 'tombstones', 'uuid', uuids))
    if (!releases.has(uuid)) releases.set(uuid, null)
  return rows.filter((row) => {
    const at = releases.get(row.run_uuid)
    const stands = at === undefined || (at !== null && at <= String(row.created_at))
    if (!stands) undoing.keep(entity, row, 'A liberação da sua corrida foi desfeita.')
    return stands
  })
}
