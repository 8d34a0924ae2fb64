import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { readValuesJson } from '../changes/history.ts'
import { rowsWhere, slices, valuesInUse } from '../rows/look-up.ts'
import { type Kind, TABLE_OF, toCell } from '../rows/rows.ts'
import { ofPresentPools } from './pools.ts'
import { unlessOverReported } from './reported.ts'
import { unlessUnreleased } from './runs.ts'
import { withPresentTubes } from './shipments.ts'
import { ofPresentTubes } from './tube-events.ts'
import type { Undoing } from './undoing.ts'
import { STRUCTURE } from '../../../domain/catalogue/structure.ts'
import { compareKeys } from '../../../domain/catalogue/compare-keys.ts'

const OF_TUBES: Partial<Record<Kind, typeof ofPresentTubes>> = {
  tube_event: ofPresentTubes,
  shipment_item: withPresentTubes,
  pool_member: withPresentTubes,
  pool_result: ofPresentPools,
}

/** A row that someone has entered or imported again since would come back as its twin, where no unique key forbids it. */
async function unlessMadeAgain(undoing: Undoing, entity: Kind, rows: LooseValues[]): Promise<LooseValues[]> {
  if (entity !== 'host' && entity !== 'sample' && entity !== 'diagnosis') return rows
  const column = STRUCTURE[entity].parent?.column ?? 'other_catalog_numbers'
  const key = [...STRUCTURE[entity].key, 'other_sample_id', 'owner_id']
  const near = await rowsWhere(
    undoing.writer.db,
    TABLE_OF[entity],
    column,
    rows.map((row) => toCell(row[column])),
  )
  const since = Map.groupBy(
    near.filter((row) => !row.is_draft && String(row.created_at) >= undoing.set.at),
    (row): unknown => row[column],
  )
  return rows.filter((row) => {
    const again = since.get(row[column])?.some((other) => compareKeys(row, other, key).different.length === 0)
    if (again) undoing.keep(entity, row, 'Foi cadastrado ou importado de novo depois.')
    return !again
  })
}

/** Puts back, with their ids and codes, the rows of one entity that the change set removed. */
export async function bringBack(undoing: Undoing, entity: Kind): Promise<void> {
  const { db } = undoing.writer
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
    const owned = await undoing.owned(
      entity,
      tombstones.map(({ content }) => readValuesJson(String(content))),
    )
    const released = await unlessUnreleased(undoing, entity, owned)
    const free = (await unlessOverReported(undoing, entity, released)).filter((row) => {
      const held = entity === 'aliquot' && undoing.heldTubes.get(Number(row.id))
      if (held) undoing.keep(entity, row, held)
      return !held
    })
    const rows = await unlessMadeAgain(undoing, entity, await (OF_TUBES[entity]?.(db, free) ?? free))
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
      // Its events come back after it, and are summed again.
      ...(entity === 'aliquot' && { change_ul: null, change_mg: null, thaw_count: 0 }),
      // The test that it replaced may have been deleted since.
      supersedes_id: tests.has(Number(row.supersedes_id)) ? row.supersedes_id : undefined,
    })
    await undoing.apply(entity, 'restored', new Map(rows.map((row) => [row, values(row)])))
    await undoing.options.advance?.(page.length)
  }
}
