import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { readValuesJson } from '../changes/history.ts'
import { rowsWhere, slices, valuesInUse } from '../rows/look-up.ts'
import type { Kind } from '../rows/rows.ts'
import type { Undoing } from './undoing.ts'

/** Puts back, with their ids and codes, the rows of one entity that the change set removed. */
export async function bringBack(undoing: Undoing, entity: Kind): Promise<void> {
  const { db } = undoing.w
  const removed = await db
    .selectFrom('tombstones')
    .select('uuid')
    .where('change_set_id', '=', undoing.set.id)
    .where('entity', '=', entity)
    .orderBy('entity_id')
    .execute()
  for (const page of slices(removed)) {
    const tombstones = await rowsWhere(
      db,
      'tombstones',
      'uuid',
      page.map(({ uuid }) => uuid),
      ['content'],
    )
    const rows = await undoing.owned(
      entity,
      tombstones.map(({ content }) => readValuesJson(String(content))),
    )
    const tests = await valuesInUse(
      db,
      'diagnoses',
      'id',
      rows.flatMap((row) => Number(row.supersedes_id) || []),
    )
    for (const { id } of rows) tests.add(Number(id))
    const values = ({ uuid, ...row }: LooseValues): LooseValues => ({
      ...row,
      version: Number(row.version) + 1,
      // The test that it replaced may have been deleted since.
      supersedes_id: tests.has(Number(row.supersedes_id)) ? row.supersedes_id : undefined,
    })
    await undoing.apply(entity, 'restored', new Map(rows.map((row) => [row, values(row)])))
    await undoing.options.advance?.(page.length)
  }
}
