/*
 * Takes one entry of a copy's journal, once, in a transaction of its own. It always leaves a change set under the
 * entry's UUID, and each of its changes is then stored, or held whole in a dispute.
 */
import { asApiError } from '../../platform/http/errors.ts'
import { describeError } from '../../platform/context.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { wireContext } from '../../store/changes/input.ts'
import { addSyncSet, type ChangeSet, changeSetId, writeAs, type Writer } from '../../store/changes/writer.ts'
import { inWritingOrder, type RowChange } from '../../store/rows/portable.ts'
import { POLICY } from '../../store/rows/sync-policy.ts'
import type { Db } from '../../store/visibility/find.ts'
import { awaitFiles, filesOf } from '../sync/files.ts'
import type { Entry } from '../sync/messages.ts'
import { ANY_DAY, type Asker } from './check.ts'
import type { Copy, Member } from './copies.ts'
import { disputesNeeded, type Source, storeHeld } from './disputes.ts'
import { gather, knotsOf } from './holding.ts'
import type { Held } from './judge.ts'
import { holdKit, mergeKit } from './kits.ts'
import { LabRows } from './lab-rows.ts'
import { mergeChanges } from './merge-changes.ts'
import { settle } from './settle.ts'
import { cleaned } from './translate.ts'
import { attempt } from './write-steps.ts'

type Env = Pick<TaskEnv, 'db' | 'site' | 'log'>

const KINDS: ChangeSet['kind'][] = ['tubes', 'test-run', 'merge', 'move', 'link', 'unlink']
const REVOKED = 'Veio de uma cópia de campo que foi revogada.'
const STRANGER = 'Quem fez a alteração não tem mais acesso por esta cópia de campo.'

export async function changeSetIdOf(db: Db, uuid: string | null): Promise<number | undefined> {
  if (uuid === null) return undefined
  return (await db.selectFrom('change_sets').select('id').where('uuid', '=', uuid).executeTakeFirst())?.id
}

async function askerOf(db: Db, copy: Copy, entry: Entry, author?: Member): Promise<Asker> {
  const isLenient = !author || ['import', 'undo', 'merge'].includes(entry.kind)
  const people = author ? [author] : copy.members.filter(({ is_active }) => is_active)
  return {
    uuid: author?.uuid ?? null,
    owners: new Set(people.flatMap(({ owners }) => owners.map(({ uuid }) => uuid))),
    isStaff: people.some(({ is_staff }) => is_staff),
    level: isLenient ? 'import' : 'service',
    context: { ...(await wireContext(db)), ...((!author || entry.kind === 'undo') && { today: ANY_DAY }) },
    mayRemove: !author || ['undo', 'merge'].includes(entry.kind),
  }
}

/**
 * One save may touch the records of several people, and each sees only their own. A new animal is its author's, unless
 * it is the lab's own, coming back after a restore. Listed names go with the first owner's.
 */
function byOwner(entry: Entry, changes: readonly RowChange[], knots: Map<string, string>, rows: LabRows) {
  const byUuid = new Map(changes.map((change) => [change.uuid, change]))
  const { records = [], lists = [] } = Object.groupBy(changes, ({ entity }) =>
    POLICY[entity] === 'record' ? 'records' : 'lists',
  )
  const groups = Map.groupBy(records, (change) => {
    const host = rows.hostOf(byUuid.get(knots.get(change.uuid) ?? '') ?? change)
    return host?.id || entry.user === null ? host?.values.owner_id : null
  })
  const [first = null] = groups.keys()
  return groups.set(first, [...(groups.get(first) ?? []), ...lists])
}

/** Holds a whole entry. A change to a row that already waits goes with that row. */
async function holdEntry(
  writer: Writer,
  copy: Copy,
  entry: Entry,
  source: Source,
  why: Omit<Held, 'changes'>,
) {
  if (entry.kit) return holdKit(writer, source, why, entry.kit)
  const steps = inWritingOrder(entry.changes.map(cleaned))
  const rows = await LabRows.of(writer.db, steps)
  const knots = knotsOf(new Map(steps.map((change) => [change.uuid, change])), rows)
  const parts = { steps, held: await disputesNeeded(writer.db, copy.uuid, steps, rows) }
  gather(parts, knots)
  let added = await storeHeld(writer, source, parts.held, rows)
  const owners = entry.user === null ? copy.members.flatMap((member) => member.owners) : []
  for (const [owner, changes] of byOwner(entry, parts.steps, knots, rows)) {
    const user_id = owners.find(({ uuid }) => uuid === owner)?.id ?? source.user_id
    added += await storeHeld(writer, { ...source, user_id }, [{ ...why, changes }], rows)
  }
  return added
}

async function describeSet(db: Db, copy: Copy, entry: Entry): Promise<ChangeSet> {
  const { uuid, site, at, reason } = entry
  if (entry.user === null) {
    const recovered = `Recuperado da cópia de campo "${copy.name}", após uma restauração do laboratório`
    return { uuid, site, kind: 'sync', reason: recovered }
  }
  const undoes_id = await changeSetIdOf(db, entry.undoes)
  const kind =
    entry.kind === 'undo' && undoes_id ? 'undo' : (KINDS.find((each) => each === entry.kind) ?? 'edit')
  return { uuid, site, at, kind, reason: reason?.slice(0, 500), ...(kind === 'undo' && { undoes_id }) }
}

/** Gives the number of new disputes, or null for an entry that the lab had already. */
export function receiveEntry(env: Env, copy: Copy, entry: Entry, floor: number): Promise<number | null> {
  const author = copy.members.find(({ uuid }) => uuid === entry.user)
  const answering = author ?? copy.members.find(({ is_active }) => is_active) ?? copy.members[0]
  if (!answering) throw new Error(`The field copy ${copy.uuid} has no people`)

  return writeAs(env, { userId: author?.id ?? null, workstation: entry.workstation }, async (writer) => {
    if (await changeSetIdOf(writer.db, entry.uuid)) return null
    Object.assign(writer, { from: 'field', changeSet: await describeSet(writer.db, copy, entry) })
    await changeSetId(writer)
    // Copies tell a restore by the lab's newest change set. That must never be an entry's, which may be sent again.
    await addSyncSet(writer)
    await awaitFiles(env.db, writer, copy.uuid, filesOf(entry.changes))
    const seen = (await changeSetIdOf(writer.db, entry.seen)) ?? floor
    const source = { copy_uuid: copy.uuid, user_id: answering.id }
    const holdAll = (why: Omit<Held, 'changes'>) =>
      holdEntry(writer, copy, entry, { ...source, seen_id: seen }, why)
    if (copy.revoked_at) return holdAll({ kind: 'revoked', message: REVOKED })
    if (entry.user !== null && !author?.is_active) return holdAll({ kind: 'refused', message: STRANGER })

    try {
      return await attempt(writer, async () => {
        if (entry.kit && author) await mergeKit(writer, author, entry.kit)
        if (entry.settles && author) await settle(writer, author, entry.settles.uuid, entry.settles)
        const asker = await askerOf(writer.db, copy, entry, author)
        const origin = { asker, source, seen, floor, site: entry.site, isUndo: entry.kind === 'undo' }
        return mergeChanges(writer, entry.changes, { ...origin, owner: answering.uuid })
      })
    } catch (error) {
      const known = asApiError(error)
      if (known && known.status >= 500) throw error
      // One entry that cannot be written must not keep all the later ones on the laptop.
      if (!known) env.log.error(`Sync of ${entry.uuid}: ${describeError(error)}`)
      const message = known?.message ?? 'O laboratório não conseguiu gravar esta alteração.'
      // Merging it again would fail in the same way, so a decision writes it as it stands.
      if (!entry.settles) return holdEntry(writer, copy, entry, source, { kind: 'refused', message })
      const undecided = writer.db.updateTable('disputes').where('uuid', '=', entry.settles.uuid)
      if (known?.status === 400)
        await undecided
          .set({ message: `A decisão tomada no campo não pôde ser aplicada. ${message}` })
          .execute()
      return 0
    }
  })
}
