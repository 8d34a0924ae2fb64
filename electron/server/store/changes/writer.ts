import { v7 as newUuid } from 'uuid'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { LAB_MOVED } from '../../../domain/sharing/status.ts'
import type { Context } from '../../platform/context.ts'
import type { Tx, WriteOptions } from '../../platform/db/store.ts'
import { conflict } from '../../platform/http/errors.ts'
import { FIELD_COPY } from '../../platform/settings/field-copy.ts'
import { hasMoved } from '../../platform/sharing/state.ts'
import { regroupPathogens } from '../list/pathogen-groups.ts'
import { refreshRecords } from '../list/refresh.ts'
import { type FindingNotes, followFindings, noFindingNotes } from './findings.ts'
import { type Touched, writeJournal } from './journal.ts'
import { followSplitPools } from './split-pools.ts'

export interface Author {
  userId: number | null
  workstation: string | null
}

/** What a transaction's change set is. Say so before its first change: it is stored with that one. */
export interface ChangeSet {
  kind:
    | 'edit'
    | 'tubes'
    | 'import'
    | 'undo'
    | 'test-run'
    | 'transfer'
    | 'checklist'
    | 'package'
    | 'merge'
    | 'move'
    | 'link'
    | 'unlink'
    | 'sync'
  reason?: string | null
  /** The import that it makes or undoes. */
  import_id?: number | null
  undoes_id?: number
  id?: number
  /** One that was made on a field copy keeps these. */
  uuid?: string
  site?: string
  at?: string
}

/** A transaction, and who is behind it. All that it changes is one change set. */
export interface Writer extends Tx, Author {
  site: string
  /** One instant for all that the transaction writes. */
  now: string
  changeSet: ChangeSet
  /** Hosts whose rows in the records list are rebuilt just before the commit. */
  touchedHosts: Set<number>
  /** Hosts that became another animal, or got a sample from another host. */
  regroupedHosts: Set<number>
  /** Which pathogen includes which is then worked out again too. */
  touchedPathogens?: boolean
  /** The events that edits to tubes imply, still to be added; and by tube, those added so far, a move as its new place. */
  tubeEvents: { implied: LooseValues[]; added: Map<unknown, unknown[]> }
  findingNotes: FindingNotes
  /** Where the changes were first made, if not here. They bring their codes, derived values and events with them. */
  from?: 'field' | 'lab'
  /** Both are known from the first change on. Only a field copy has `touched`. */
  hasCopies?: boolean
  touched?: Touched
}

export function writeAs<R>(
  { db, site }: Pick<Context, 'db' | 'site'>,
  author: Author,
  work: (writer: Writer) => Promise<R>,
  options?: WriteOptions,
): Promise<R> {
  return db.write(async (tx) => {
    const now = new Date().toISOString()
    const writer: Writer = {
      ...tx,
      ...author,
      site,
      now,
      changeSet: { kind: 'edit' },
      touchedHosts: new Set(),
      regroupedHosts: new Set(),
      findingNotes: noFindingNotes(),
      tubeEvents: { implied: [], added: new Map() },
    }
    const result = await work(writer)
    await followSplitPools(writer)
    // A field copy's positives raise their findings at the lab, when they get there.
    if (!writer.touched && writer.from !== 'lab') await followFindings(writer)
    if (writer.touched) await writeJournal(writer, writer.touched)
    if (writer.touchedPathogens) for (const id of await regroupPathogens(tx)) writer.touchedHosts.add(id)
    if (writer.changeSet.id !== undefined) await refreshRecords(tx, [...writer.touchedHosts])
    // A record saved on the computer that a lab has left would never reach the lab.
    if (writer.changeSet.id !== undefined && author.userId !== null && hasMoved(db.location))
      throw conflict(LAB_MOVED, 'lab_moved')
    return result
  }, options)
}

/** A transaction that changes nothing leaves no change set. */
export async function changeSetId(writer: Writer): Promise<number> {
  const { changeSet, site, workstation } = writer
  if (changeSet.id !== undefined) return changeSet.id
  const { id, copy, is_copy } = await writer.db
    .insertInto('change_sets')
    .values({ uuid: newUuid(), site, at: writer.now, ...changeSet, user_id: writer.userId, workstation })
    // Asked here, so that it costs no query of its own.
    .returning(({ selectFrom }) => [
      'id',
      selectFrom('field_copies')
        .select('field_copies.uuid')
        .where('revoked_at', 'is', null)
        .limit(1)
        .as('copy'),
      selectFrom('settings').select('key').where('key', '=', FIELD_COPY).as('is_copy'),
    ])
    .executeTakeFirstOrThrow()
  writer.hasCopies = copy !== null
  if (is_copy && writer.userId !== null) writer.touched = new Map()
  return (changeSet.id = id)
}

/** A change set of nobody's, beside the writer's own. */
export async function addSyncSet({ db, site, now }: Writer, reason: string | null = null): Promise<number> {
  const set = { uuid: newUuid(), site, at: now, kind: 'sync', reason }
  return (await db.insertInto('change_sets').values(set).returning('id').executeTakeFirstOrThrow()).id
}
