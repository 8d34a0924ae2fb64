/* The lab's side of a sync: takes a copy's request, and makes the answer. */
import type { ExchangeSummary } from '../../../domain/sync/schemas.ts'
import { digest } from '../../people/session/sessions.ts'
import type { Database } from '../../platform/db/store.ts'
import type { Want } from '../../platform/settings/field-copy.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { writeAs } from '../../store/changes/writer.ts'
import { rowsWhere, valuesInUse } from '../../store/rows/look-up.ts'
import type { Db } from '../../store/visibility/find.ts'
import { damaged } from '../sync/envelope.ts'
import { filesOf, piecesFor, takePieces, wantsOf } from '../sync/files.ts'
import { type Page, requestSchema, type SyncAnswer, type SyncRequest } from '../sync/messages.ts'
import { pack, type Packed, type Parcel, type PieceReader, unpack } from '../sync/parcel.ts'
import { type Copy, listIn, readCopy, revoke } from './copies.ts'
import { heldIn } from './disputes.ts'
import { LabRows } from './lab-rows.ts'
import { readPage, SCOPE_COLUMNS, scopeOf, touchedSince } from './page.ts'
import { presentDisputes, readDisputes } from './present.ts'
import { changeSetIdOf, receiveEntry } from './receive.ts'

type Env = Pick<TaskEnv, 'db' | 'site' | 'log'>

/** Files that may be on their way at once. */
const REMEMBERED_ANSWERS = 30

async function newestChangeSet(db: Db): Promise<string> {
  return (
    (await db.selectFrom('change_sets').select('uuid').orderBy('id', 'desc').limit(1).executeTakeFirst())
      ?.uuid ?? ''
  )
}

/** Null where the lab has all that the copy has heard of. */
async function findLoss(db: Db, { position, heads }: SyncRequest): Promise<SyncAnswer['restored']> {
  if (position.head === null || (await changeSetIdOf(db, position.head))) return null
  const known = await valuesInUse(db, 'change_sets', 'uuid', heads)
  return { known: heads.find((head) => known.has(head)) ?? null }
}

async function disputesOf(db: Db, copy: Copy): Promise<SyncAnswer['disputes']> {
  const sent: SyncAnswer['disputes'] = []
  for (const member of copy.members.filter(({ is_active }) => is_active)) {
    const disputes = await readDisputes(db, member)
      .$if(copy.revoked_at !== null, (query) =>
        query.where('d.copy_uuid', '=', copy.uuid).where('d.kind', '=', 'revoked'),
      )
      .execute()
    const own = new Map(
      disputes.filter(({ copy_uuid }) => copy_uuid === copy.uuid).map((dispute) => [dispute.uuid, dispute]),
    )
    for (const shown of await presentDisputes(db, disputes, member, copy.revoked_at !== null)) {
      const dispute = own.get(shown.uuid)
      sent.push({
        user: member.uuid,
        shown,
        held: dispute ? { entry: dispute.entry, changes: heldIn(dispute) } : null,
      })
    }
  }
  return sent
}

/** Of the files that a copy asks for, those of its own records. */
async function allowedAmong(db: Db, copy: Copy, wants: readonly Want[]): Promise<Want[]> {
  const asked = wants.map((want) => ({
    entity: 'attachment' as const,
    uuid: want.attachment_uuid,
    before: {},
    after: null,
    want,
  }))
  const rows = await LabRows.of(db, asked)
  const hosts = await rowsWhere(
    db,
    'hosts',
    'id',
    asked.map((each) => rows.hostOf(each)?.id ?? null),
    SCOPE_COLUMNS,
  )
  const held = new Set<unknown>(hosts.filter(scopeOf(copy).holds).map(({ id }) => id))
  return asked.flatMap((each) =>
    held.has(rows.hostOf(each)?.id) && rows.live(each.uuid)?.values.sha256 === each.want.sha256
      ? each.want
      : [],
  )
}

/** A file's trip is slow, so it takes the new attachments along without being asked. */
async function newFiles(
  db: Db,
  request: SyncRequest,
  page: Page,
  since: number | undefined,
): Promise<Want[]> {
  if (request.by !== 'file' || since === undefined) return []
  const ids = (await touchedSince(db, since, 'attachment').execute()).map(({ id }) => id)
  const fresh = new Set((await rowsWhere(db, 'attachments', 'id', ids, ['uuid'])).map(({ uuid }) => uuid))
  for (const { uuid } of request.entries.flatMap(({ changes }) => changes)) fresh.delete(uuid)
  return filesOf(page.rows.flatMap((row) => (fresh.has(row.uuid) ? { ...row, after: row.values } : [])))
}

function updateCopy(
  db: Database,
  uuid: string,
  values: Partial<Pick<Copy, 'sites' | 'answered' | 'last_sync_at'>>,
) {
  return db.write((tx) => tx.db.updateTable('field_copies').set(values).where('uuid', '=', uuid).execute())
}

async function takeRequest(env: Env, uuid: string, request: SyncRequest, bytesOf: PieceReader) {
  const { db } = env
  const copy = await readCopy(db.read, uuid)
  const sites = new Set([...listIn(copy.sites), ...request.entries.map(({ site }) => site)])
  await updateCopy(db, uuid, { sites: JSON.stringify([...sites]), last_sync_at: new Date().toISOString() })
  const floor = (await changeSetIdOf(db.read, request.position.floor)) ?? 0
  const counts = { received: 0, conflicts: 0 }
  for (const entry of request.entries) {
    const added = await receiveEntry(env, copy, entry, floor)
    if (added !== null && entry.user !== null) counts.received += 1
    counts.conflicts += added ?? 0
  }
  await takePieces(db, uuid, request.pieces, bytesOf)
  const isEmptied = !request.more && request.entries.length + request.pieces.length === 0
  if (request.retire && isEmptied)
    await writeAs(env, { userId: null, workstation: copy.name }, (writer) => revoke(writer, uuid))
  return counts
}

export async function answerRequest(env: Env, uuid: string, request: SyncRequest, bytesOf: PieceReader) {
  const { db } = env
  const restored = await findLoss(db.read, request)
  const counts = restored ? { received: 0, conflicts: 0 } : await takeRequest(env, uuid, request, bytesOf)
  const { copy, files, ...state } = await db.snapshot(async (read) => {
    const [copy, head] = [await readCopy(read, uuid), await newestChangeSet(read)]
    const sends = !restored && !request.more && !copy.revoked_at
    const { page = null, since = undefined } = sends ? await readPage(read, copy, request, head) : {}
    const files = page
      ? [...(await allowedAmong(read, copy, request.wants)), ...(await newFiles(read, request, page, since))]
      : []
    return { copy, files, head, page, disputes: restored ? [] : await disputesOf(read, copy) }
  })
  if (request.by === 'file' && state.page) {
    const answered = [...new Set([...listIn(copy.answered), state.head])].slice(-REMEMBERED_ANSWERS)
    await updateCopy(db, uuid, { answered: JSON.stringify(answered) })
  }
  const revoked = copy.revoked_at !== null
  const answer: SyncAnswer = {
    ...{ ...state, from: request.position, revoked, restored },
    acknowledged: restored ? [] : request.entries.map((entry) => entry.uuid),
    wants: await wantsOf(db, uuid),
    pieces: await piecesFor(db, files, request.by),
  }
  const summary: ExchangeSummary = { copy: copy.name, ...counts, revoked, restored: restored !== null }
  return { answer, summary }
}

export default async function exchange(
  env: Env,
  { parcel, uuid }: { parcel: Parcel; uuid: string },
): Promise<{ packed: Packed; summary: ExchangeSummary }> {
  const { message, bytesOf } = await unpack(parcel, requestSchema)
  if (digest(message.proof) !== (await readCopy(env.db.read, uuid)).proof_hash) throw damaged(parcel.name)
  const { answer, summary } = await answerRequest(env, uuid, message, bytesOf)
  return { packed: pack(answer), summary }
}
