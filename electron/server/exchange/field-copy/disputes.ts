/* On a copy, disputes are as the lab last showed them, and a decision is one more thing that waits for a sync. */
import { v7 as newUuid } from 'uuid'
import {
  type Conflict,
  conflictSchema,
  type Decision,
  REVOKED_MESSAGE,
} from '../../../domain/sync/schemas.ts'
import { conflict, forbidden, notFound } from '../../platform/http/errors.ts'
import type { CopyState } from '../../platform/settings/field-copy.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { User } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { DISPUTE_GONE, DISPUTE_MOVED, NOT_THEIRS, settlementReason } from '../merge/settle.ts'
import type { Entry } from '../sync/messages.ts'
import { undecidedIn } from './outgoing.ts'

export function shownTo(db: Db, user: User) {
  return undecidedIn(db).where('user_uuid', '=', user.uuid)
}

export function conflictIn({ content }: { content: string }): Conflict {
  return conflictSchema.parse(JSON.parse(content))
}

export async function decide(
  writer: Writer,
  state: CopyState,
  user: User,
  uuid: string,
  decision: Decision,
): Promise<void> {
  const { db, site, workstation, now } = writer
  const row = await shownTo(db, user).select('content').where('uuid', '=', uuid).executeTakeFirst()
  if (!row) throw notFound(DISPUTE_GONE)
  const { version, may_keep_field, field_author } = conflictIn(row)
  if (state.revoked) throw forbidden(REVOKED_MESSAGE)
  if (decision.keep === 'field' && !may_keep_field) throw forbidden(NOT_THEIRS)
  if (decision.version && decision.version !== version) throw conflict(DISPUTE_MOVED, 'stale_version')
  const entry: Entry = {
    ...{
      uuid: newUuid(),
      site,
      user: user.uuid,
      workstation,
      at: now,
      kind: 'edit',
      undoes: null,
      changes: [],
    },
    reason: decision.keep === 'field' ? settlementReason(field_author.user) : null,
    seen: state.position.since,
    settles: { ...decision, uuid, version },
  }
  await db
    .insertInto('journal')
    .values({ uuid: entry.uuid, origin: 'field', content: JSON.stringify(entry), size: 1 })
    .execute()
  await db.updateTable('lab_disputes').set({ decided_in: entry.uuid }).where('uuid', '=', uuid).execute()
}
