/* The copy's side of a sync: takes the lab's answer, in one transaction. */
import { isDeepStrictEqual } from 'node:util'
import { v7 as newUuid } from 'uuid'
import type { SyncOutcome } from '../../../domain/sync/schemas.ts'
import type { Database } from '../../platform/db/store.ts'
import {
  type CopyState,
  type Position,
  type Want,
  writeCopyState,
} from '../../platform/settings/field-copy.ts'
import type { WriteEnv } from '../../store/calls/caller.ts'
import { addToJournal, type JournalEntry } from '../../store/changes/journal.ts'
import { writeAs, type Writer } from '../../store/changes/writer.ts'
import { listOf, parsedRowsWhere, slices, valuesInUse } from '../../store/rows/look-up.ts'
import type { RowChange } from '../../store/rows/portable.ts'
import { awaitFiles, filesOf, presentAmong, takePieces } from '../sync/files.ts'
import { answerSchema, heldSchema, type Page, type SyncAnswer } from '../sync/messages.ts'
import { type Parcel, type PieceReader, unpack } from '../sync/parcel.ts'
import { requireCopy, startingAt } from './adopt.ts'
import { mirrorCodes, mirrorHistory, mirrorKits, mirrorLists } from './mirror.ts'
import { entryIn, waitingIn } from './outgoing.ts'
import { layRows, markForLaying, rewind, storePage } from './shared-rows.ts'

/** An answer is to the request that the copy would make now, or else covers all that came between. */
function isCurrent(position: Position, { from, page, head }: SyncAnswer): boolean {
  if (isDeepStrictEqual(from, position)) return true
  const isSame =
    from.trip === position.trip && from.scope === position.scope && position.head === position.since
  return isSame && head !== position.head && Boolean(page?.covers.includes(position.head ?? ''))
}

function labEntry({ site, now }: Writer, state: CopyState, changes: RowChange[]): JournalEntry {
  const nobody = { user: null, reason: null, undoes: null }
  return {
    uuid: newUuid(),
    site,
    workstation: state.name,
    at: now,
    kind: 'edit',
    seen: state.position.since,
    changes,
    ...nobody,
  }
}

/** All that the lab has lost waits to be sent again, in its first order. Then everything is compared. */
async function requeue(writer: Writer, state: CopyState, known: string | null): Promise<void> {
  const { db } = writer
  const kept = await db
    .selectFrom('journal')
    .select(({ fn }) => fn.max('round').as('round'))
    .where('head', '=', known ?? '')
    .executeTakeFirst()
  const lost = await db
    .updateTable('journal')
    .set({ round: null, head: null })
    .where('round', '>', kept?.round ?? 0)
    .returning(['id', 'origin', 'content'])
    .execute()
  const received = lost.filter(({ origin }) => origin === 'lab').sort((a, b) => a.id - b.id)
  await rewind(
    writer,
    received.flatMap((row) => entryIn(row).changes),
  )
  // A copy that was itself restored may know of a change of its own only as a dispute.
  for (const { changes } of await db
    .selectFrom('lab_disputes')
    .select('changes')
    .distinct()
    .where('changes', 'is not', null)
    .execute()) {
    const held = heldSchema.parse(JSON.parse(String(changes)))
    if ((await valuesInUse(db, 'journal', 'uuid', [held.entry])).size === 0)
      await addToJournal(writer, labEntry(writer, state, held.changes))
  }
  state.position = startingAt(known)
}

/** Gives how many of the copy's own entries are newly acknowledged. */
async function acknowledge(
  writer: Writer,
  { acknowledged, head }: SyncAnswer,
  round: number,
): Promise<number> {
  const { db } = writer
  let sent = 0
  for (const uuids of slices(acknowledged)) {
    const rows = await db
      .updateTable('journal')
      .set({ round, head })
      .where('uuid', 'in', listOf(db, uuids))
      .where('round', 'is', null)
      .returning(['content', 'origin'])
      .execute()
    await markForLaying(
      writer,
      rows.flatMap((row) => entryIn(row).changes),
    )
    sent += rows.filter(({ origin }) => origin === 'field').length
  }
  return sent
}

/** A decision that has not reached the lab keeps its dispute off the list. */
async function mirrorDisputes(writer: Writer, { disputes }: SyncAnswer): Promise<void> {
  const { db } = writer
  const undecided = await db
    .selectFrom('lab_disputes')
    .select(['uuid', 'decided_in'])
    .where('decided_in', 'in', waitingIn(db).select('uuid'))
    .execute()
  const decisions = new Map(undecided.map(({ uuid, decided_in }) => [uuid, decided_in]))
  await db.deleteFrom('lab_disputes').execute()
  await writer.insertMany(
    'lab_disputes',
    ['uuid', 'user_uuid', 'content', 'changes', 'decided_in'],
    disputes.map(({ user, shown, held }) => [
      shown.uuid,
      user,
      JSON.stringify(shown),
      held && JSON.stringify(held),
      decisions.get(shown.uuid) ?? null,
    ]),
  )
}

/** A file is asked for under one attachment. If that one is gone, this gives the others that have the same file. */
async function stopAwaitingGone({ db }: Writer): Promise<Want[]> {
  const gone = await db
    .deleteFrom('awaited_files')
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom('shared_rows').select('uuid').whereRef('uuid', '=', 'attachment_uuid'))),
    )
    .returning('sha256')
    .execute()
  const others = await parsedRowsWhere(
    db,
    'attachment',
    'sha256',
    gone.map(({ sha256 }) => sha256),
  )
  return filesOf(others.map((after) => ({ entity: 'attachment', uuid: String(after.uuid), after })))
}

async function takePage(db: Database, writer: Writer, state: CopyState, page: Page, head: string) {
  await mirrorLists(writer, page)
  await addToJournal(writer, labEntry(writer, state, await storePage(writer, page)), {
    round: state.round,
    head,
  })
  Object.assign(state.position, page.next)
  state.taxa = page.taxa?.stamp ?? state.taxa
  const caughtUp = page.next.since === head && page.next.after === 0
  const entries = (await waitingIn(writer.db).select('content').execute()).map(entryIn)
  if (!entries.some(({ kit }) => kit)) await mirrorKits(writer, page.kits)
  const waiting = entries.flatMap(({ changes }) => changes)
  const received = await layRows(
    writer,
    waiting,
    caughtUp,
    page.rows.map(({ uuid }) => uuid),
  )
  await mirrorCodes(writer, page.codes)
  await mirrorHistory(writer, page.history)
  const awaited = await awaitFiles(db, writer, state.uuid, [
    ...filesOf(page.rows.map((row) => ({ ...row, after: row.values }))),
    ...(await stopAwaitingGone(writer)),
  ])
  return { received, behind: !caughtUp, awaited }
}

export async function takeAnswer(
  env: WriteEnv,
  answer: SyncAnswer,
  bytesOf: PieceReader,
): Promise<SyncOutcome> {
  const { db } = env
  const wanted = await presentAmong(db, answer.wants)
  const { uuid, awaited, ...outcome } = await writeAs(
    env,
    { userId: null, workstation: null },
    async (writer) => {
      Object.assign(writer, { from: 'lab', changeSet: { kind: 'sync' } })
      const state = await requireCopy(writer.db)
      const nothing = {
        uuid: state.uuid,
        awaited: 0,
        sent: 0,
        received: 0,
        outdated: false,
        more: true,
        revoked: state.revoked,
      }
      if (!isCurrent(state.position, answer)) return { ...nothing, outdated: true }
      if (answer.restored) {
        await requeue(writer, state, answer.restored.known)
        await writeCopyState(writer.db, state)
        return nothing
      }
      state.round += 1
      const sent = await acknowledge(writer, answer, state.round)
      await mirrorDisputes(writer, answer)
      const { head, page, revoked } = answer
      const { behind, ...taken } = page ? await takePage(db, writer, state, page, head) : { behind: !revoked }
      await writeCopyState(writer.db, {
        ...state,
        position: { ...state.position, head },
        revoked,
        wanted,
        last_sync_at: writer.now,
      })
      const waits = await waitingIn(writer.db).select('id').limit(1).executeTakeFirst()
      return { ...nothing, ...taken, sent, revoked, more: behind || wanted.length > 0 || waits !== undefined }
    },
  )
  const pieces = await takePieces(db, uuid, answer.pieces, bytesOf)
  // A file that the lab does not have either is asked for at each sync, but is no reason for another.
  const lacks = await db.read.selectFrom('awaited_files').select('sha256').limit(1).executeTakeFirst()
  return { ...outcome, more: outcome.more || (lacks !== undefined && awaited + pieces > 0) }
}

export default async function incoming(env: WriteEnv, parcel: Parcel): Promise<SyncOutcome> {
  const { message, bytesOf } = await unpack(parcel, answerSchema)
  return takeAnswer(env, message, bytesOf)
}
