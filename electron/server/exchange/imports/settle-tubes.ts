/*
 * A file states its tubes before their events, so only the end of an import shows which are empty. Two installations
 * that each took half of a tube both export it as stored, and their events together leave nothing.
 */
import { followAmount } from '../../../domain/tubes/events.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import { takeImplied } from '../../store/changes/implied-events.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { parsedRowsWhere, rowsWhere } from '../../store/rows/look-up.ts'

/** Adds the events that the file's rows imply, and frees the emptied tubes. `restated` are the UUIDs of those whose state it changed. */
export async function settleTubes(writer: Writer, restated: readonly string[]): Promise<void> {
  const { db } = writer
  const implied = takeImplied(writer)
  const isMove = ({ values }: Change): boolean => values?.kind === 'move'
  await applyChanges(
    writer,
    implied.filter((event) => !isMove(event)),
  )
  const columns = ['id', 'remaining_ul', 'remaining_mg']
  const ranOut = [
    ...(await rowsWhere(db, 'aliquots', 'uuid', restated, columns)),
    ...(await rowsWhere(db, 'aliquots', 'id', [...writer.tubeEvents.added.keys()].map(Number), columns)),
  ].flatMap(({ id, remaining_ul, remaining_mg }) =>
    remaining_ul === 0 || remaining_mg === 0 ? Number(id) : [],
  )
  const emptied = (await parsedRowsWhere(db, 'aliquot', 'id', new Set(ranOut))).filter(
    (tube) => followAmount(tube).tube_status === 'esgotado',
  )
  const gone = new Set(emptied.map(({ id }) => id))
  await applyChanges(writer, [
    ...emptied.map((tube): Change => ({
      entity: 'aliquot',
      uuid: String(tube.uuid),
      values: followAmount(tube),
    })),
    ...implied.filter((event) => isMove(event) && !gone.has(event.values?.aliquot_id)),
  ])
}
