/* What a copy has to tell its lab. Saying it changes nothing: an entry waits until an answer acknowledges it. */
import type { Carrier, CopyStatus } from '../../../domain/sync/schemas.ts'
import type { Database } from '../../platform/db/store.ts'
import { readCopyState } from '../../platform/settings/field-copy.ts'
import { countOf } from '../../specimens/deposit/requests.ts'
import type { Db } from '../../store/visibility/find.ts'
import { filesOf, piecesFor, wantsOf } from '../sync/files.ts'
import type { Entry, SyncRequest } from '../sync/messages.ts'
import { requireCopy } from './adopt.ts'

/** A long trip comes home in several requests, so that each is answered in time. */
const LIMITS: Record<Carrier, { entries: number; changes: number }> = {
  network: { entries: 250, changes: 5000 },
  file: { entries: 20_000, changes: 200_000 },
}

/** Beyond these, a restored lab just gets back more than it needs. */
const HEADS = 500

export function waitingIn(db: Db) {
  return db.selectFrom('journal').where('round', 'is', null)
}

export function entryIn({ content }: { content: string }): Entry {
  return JSON.parse(content) as Entry
}

export async function makeRequest(db: Database, by: Carrier, retire: boolean): Promise<SyncRequest> {
  const { state, ...said } = await db.snapshot(async (read) => {
    const sizes = await waitingIn(read)
      .select(['id', 'size'])
      .orderBy('id')
      .limit(LIMITS[by].entries + 1)
      .execute()
    let room = LIMITS[by].changes
    const fitting = sizes.slice(0, LIMITS[by].entries).filter(({ size }) => (room -= size) + size > 0)
    const entries = await waitingIn(read)
      .select('content')
      .where('id', '<=', fitting.at(-1)?.id ?? 0)
      .orderBy('id')
      .execute()
    const heads = await read
      .selectFrom('journal')
      .select(['round', 'head'])
      .distinct()
      .where('round', 'is not', null)
      .orderBy('round', 'desc')
      .limit(HEADS)
      .execute()
    return {
      state: await requireCopy(read),
      entries: entries.map(entryIn),
      more: fitting.length < sizes.length,
      heads: heads.flatMap(({ head }) => head ?? []),
    }
  })
  // A file's trip is slow, so it takes the new attachments along without being asked.
  const fresh =
    by === 'file' ? filesOf(said.entries.flatMap(({ user, changes }) => (user ? changes : []))) : []
  return {
    ...{ ...said, proof: state.credential.proof, by, retire, position: state.position, taxa: state.taxa },
    wants: await wantsOf(db, state.uuid),
    pieces: await piecesFor(db, [...state.wanted, ...fresh], by),
  }
}

export function undecidedIn(db: Db) {
  return db.selectFrom('lab_disputes').where('decided_in', 'is', null)
}

export async function copyStatus(db: Db): Promise<CopyStatus | null> {
  const state = await readCopyState(db)
  if (!state) return null
  const { uuid, name, lab_id, projects, last_sync_at, revoked } = state
  const people = await db
    .selectFrom('users')
    .select('name')
    .where('password_hash', '<>', '')
    .where('is_active', '=', 1)
    .orderBy('id')
    .execute()
  const drafts = (table: 'hosts' | 'samples') =>
    countOf(db.selectFrom(table).where((eb) => eb('is_draft', '=', eb.lit(1))))
  return {
    ...{ uuid, name, lab_id, projects, last_sync_at, revoked },
    people: people.map((person) => person.name),
    waiting: await countOf(waitingIn(db)),
    files_to_send: state.wanted.length,
    files_to_receive: await countOf(db.selectFrom('awaited_files')),
    drafts: (await drafts('hosts')) + (await drafts('samples')),
    conflicts: (await undecidedIn(db).select('uuid').distinct().execute()).length,
  }
}
