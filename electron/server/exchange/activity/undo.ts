import type { UndoReply } from '../../../domain/changes/schemas.ts'
import { conflict, notFound } from '../../platform/http/errors.ts'
import { undoTransfer } from '../../people/admin/transfer-task.ts'
import { bringBackMerged } from '../../specimens/corrections/merge.ts'
import { mirrorUndone } from '../../specimens/shipments/sent-fields.ts'
import { repeatsFailure } from '../../specimens/storage/failures.ts'
import { type Caller, tryWrite, type WriteEnv } from '../../store/calls/caller.ts'
import { changeSetUuid, tallyOf } from '../../store/changes/read-set.ts'
import { POOL_ROWS } from '../../store/undo/pools.ts'
import { partsReportedPool } from '../../store/undo/reported.ts'
import { SHIPMENT_ROWS } from '../../store/undo/shipments.ts'
import { undoChangeSet } from '../../store/undo/undo.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { ownSets, type SetRow, undoOf, undoRefusal } from './undoable.ts'

export const LISTED_KEPT = 1000

export async function requireOwnSet(db: Db, actor: Actor, uuid: string): Promise<SetRow> {
  const set = await ownSets(db, actor).selectAll().where('s.uuid', '=', uuid).executeTakeFirst()
  if (!set) throw notFound('Alteração não encontrada entre as suas e as dos seus grupos.')
  return set
}

/** Undoes any change set but an import. When every row must stay, nothing is written, so that it can be tried again. */
export default function undoSet(
  env: WriteEnv,
  { caller, uuid }: { caller: Caller; uuid: string },
): Promise<UndoReply> {
  const { actor } = caller
  return tryWrite<UndoReply>(env, caller, async (writer, takeBack) => {
    const set = await requireOwnSet(writer.db, actor, uuid)
    if (await undoOf(writer.db, set)) throw conflict('Esta alteração já foi desfeita.', 'already_undone')
    const refusal = await undoRefusal(writer.db, actor, set)
    if (refusal) throw conflict(refusal, 'not_undoable')

    if (set.kind === 'merge') await bringBackMerged(writer, set.id)
    const { kept } =
      set.kind === 'transfer'
        ? await undoTransfer(writer, set.id)
        : await undoChangeSet(writer, set.id, { ownerIds: actor.ownerIds })
    const harm = (await partsReportedPool(writer)) ?? (await repeatsFailure(writer))
    if (harm) throw conflict(harm, 'not_undoable')
    await mirrorUndone(writer)
    const tallies = await tallyOf(writer.db, writer.changeSet.id ?? 0)
    const rowsOf = (counts: (entity: string) => boolean) =>
      tallies.reduce((sum, { entity, rows }) => sum + (counts(entity) ? rows : 0), 0)
    // A tube and the event that says what became of it are one thing undone.
    const undone =
      rowsOf((entity) => !['user', 'aliquot', 'tube_event'].includes(entity)) +
      Math.max(...['aliquot', 'tube_event'].map((name) => rowsOf((entity) => entity === name)))
    const reply = { undone, kept_count: kept.length, kept: kept.slice(0, LISTED_KEPT) }
    // Half a merge would leave two hosts that answer to one number.
    const halfMerged = set.kind === 'merge' && kept.some(({ entity }) => entity === 'host')
    // So would half a return leave a tube both back and away.
    const own = await tallyOf(writer.db, set.id)
    const halfShipped =
      kept.length > 0 && own.some(({ entity }) => SHIPMENT_ROWS.some((kind) => kind === entity))
    // And half a release would leave results that their run says nobody released.
    const halfReleased = kept.length > 0 && own.some(({ entity }) => entity === 'run')
    // And half a pool's result, tubes that are negative by a pool that has none.
    const halfPooled = kept.length > 0 && own.some(({ entity }) => POOL_ROWS.some((kind) => kind === entity))
    if (undone === 0 || halfMerged || halfShipped || halfReleased || halfPooled)
      takeBack({ ...reply, undone: 0, id: null })
    return { ...reply, id: await changeSetUuid(writer) }
  })
}
