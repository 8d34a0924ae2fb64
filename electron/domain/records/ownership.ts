import type { SessionUser } from '../session/user.ts'
import { fold } from '../text.ts'
import type { ListedRecord, RecordReply } from './schemas.ts'

type Person = Pick<SessionUser, 'name' | 'first_name' | 'username' | 'email'>

function folded(...texts: (string | null)[]): string[] {
  return texts.map((text) => fold(text ?? '')).filter(Boolean)
}

/** The server's word where it gives one; otherwise the collector is compared with the user. A blank matches nothing. */
export function isOwner(record: RecordReply, user: Person): boolean {
  if (record.is_owner !== null) return record.is_owner
  return folded(record.recorded_by).some((collector) =>
    folded(user.email, user.name || user.first_name).some(
      (mine) => collector.includes(mine) || mine.includes(collector),
    ),
  )
}

/** What 'Minhas amostras' keeps of a base server's reply. */
export function isMine(record: RecordReply, user: Person): boolean {
  const mine = folded(user.email, user.username)
  return (
    isOwner(record, user) ||
    folded(record.created_by_email, record.recorded_by).some((it) => mine.includes(it))
  )
}

/** A base server may send names to anyone. They stop here, before the window sees them. */
export function asSeenBy(record: RecordReply, user: Person): ListedRecord {
  return isOwner(record, user)
    ? { ...record, is_owner: true }
    : { ...record, is_owner: false, recorded_by: null, created_by: null, created_by_email: null }
}
