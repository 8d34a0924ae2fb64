import { applyChanges } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { slices } from '../../store/rows/look-up.ts'

const TABLES = [
  ['assay', 'assays'],
  ['run', 'runs'],
] as const

/** Assays and runs go with a person's records. The undo of a transfer gives back only those that it moved. */
export async function handOverRuns(writer: Writer, from: number, to: number): Promise<void> {
  const { db, changeSet } = writer
  for (const [entity, table] of TABLES) {
    let own = db.selectFrom(table).select('uuid').where('created_by_id', '=', from)
    if (changeSet.undoes_id) {
      const moved = db.selectFrom('history').select('entity_id').where('entity', '=', entity)
      own = own.where('id', 'in', moved.where('change_set_id', '=', changeSet.undoes_id))
    }
    for (const slice of slices(await own.execute()))
      await applyChanges(
        writer,
        slice.map(({ uuid }) => ({ entity, uuid, values: { created_by_id: to } })),
      )
  }
}
