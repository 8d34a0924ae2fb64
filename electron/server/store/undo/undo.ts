/*
 * Undoes a change set by a new one. Say it created a sample, moved a tube and deleted a test: the sample is removed, the
 * tube goes back and the test returns. But if the sample has since got a tube, or the old place is taken, that row is
 * kept as it is, and listed with the reason.
 */
import type { Entity } from '../../../domain/catalogue/entities.ts'
import { notFound } from '../../platform/http/errors.ts'
import { changeSetId, type Writer } from '../changes/writer.ts'
import { bringBack } from './bring-back.ts'
import { POOL_ROWS } from './pools.ts'
import { removeCreated } from './remove.ts'
import { restoreChanged } from './restore.ts'
import { EventUndo } from './reverse-events.ts'
import { RUN_ROWS } from './runs.ts'
import { undoShipments } from './shipments.ts'
import { holdUsedSince, removeImportedEvents } from './tube-events.ts'
import { Undoing, type UndoOptions } from './undoing.ts'

const LISTS: Entity[] = ['laboratory', 'pathogen', 'institution']
const HANGING = ['diagnosis', 'attachment'] as const

export async function undoChangeSet(
  writer: Writer,
  id: number,
  options: UndoOptions,
): Promise<Pick<Undoing, 'counts' | 'kept'>> {
  const set = await writer.db.selectFrom('change_sets').selectAll().where('id', '=', id).executeTakeFirst()
  if (!set) throw notFound('Alteração não encontrada.')
  // A transaction that undoes several change sets is named after the first.
  if (writer.changeSet.id === undefined)
    Object.assign(writer.changeSet, { kind: 'undo', undoes_id: id, import_id: set.import_id })
  await changeSetId(writer)
  const undoing = new Undoing(writer, set, options)
  const removedSome = await writer.db
    .selectFrom('tombstones')
    .select('uuid')
    .where('change_set_id', '=', id)
    .limit(1)
    .executeTakeFirst()

  const events = await EventUndo.open(undoing)
  if (set.kind === 'import') await holdUsedSince(undoing)
  for (const entity of ['box_check', 'freezer_failure'] as const) {
    await removeCreated(undoing, entity)
    await bringBack(undoing, entity)
  }
  for (const entity of [...LISTS, 'box'] as const) await bringBack(undoing, entity)
  await removeCreated(undoing, 'attachment')
  for (const entity of [...RUN_ROWS, 'permit'] as const) {
    await removeCreated(undoing, entity)
    await restoreChanged(undoing, entity)
    await bringBack(undoing, entity)
  }
  // Tests and attachments let go of the rows that are to be removed, or else wait for those that are to return.
  if (!removedSome) for (const entity of HANGING) await restoreChanged(undoing, entity)
  await removeCreated(undoing, 'diagnosis')
  for (const entity of POOL_ROWS) await removeCreated(undoing, entity)
  // Children first; and removing first, since it frees the places and ids that changed rows go back to.
  for (const entity of ['box', 'aliquot', 'sample', 'host', ...LISTS] as const) {
    // An action on tubes only writes down the grid of a box that was there already.
    if (entity !== 'box' || set.kind !== 'tubes') await removeCreated(undoing, entity)
    if (entity === 'aliquot') await events.holdSources()
    await restoreChanged(undoing, entity)
  }
  for (const entity of ['host', 'sample', 'aliquot', 'tube_event'] as const) await bringBack(undoing, entity)
  for (const entity of POOL_ROWS.toReversed()) await bringBack(undoing, entity)
  await events.reverse()
  await undoShipments(undoing, async (entity, restore) => {
    await removeCreated(undoing, entity)
    if (restore) await restoreChanged(undoing, entity)
    await bringBack(undoing, entity)
  })
  if (set.kind === 'import') await removeImportedEvents(undoing)
  for (const entity of HANGING) {
    if (removedSome) await restoreChanged(undoing, entity)
    await bringBack(undoing, entity)
  }
  await undoing.nameKept()
  return undoing
}
