/*
 * Takes one entry of a copy's journal, once, in a transaction of its own. It always leaves a change set under the
 * entry's UUID, and each of its changes is then stored, or held whole in a dispute.
 */
import { asApiError } from '../../platform/http/errors.ts'
import { describeError } from '../../platform/context.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { wireContext } from '../../store/changes/input.ts'
import { addSyncSet, type ChangeSet, changeSetId, writeAs, type Writer } from '../../store/changes/writer.ts'
import { inWritingOrder } from '../../store/rows/portable.ts'
import type { Db } from '../../store/visibility/find.ts'
import { awaitFiles, filesOf } from '../sync/files.ts'
import type { Entry } from '../sync/messages.ts'
import { ANY_DAY, type Asker } from './check.ts'
import type { Copy, Member } from './copies.ts'
import { closeMoot, disputesNeeded, netOf, storeHeld, supersede } from './disputes.ts'
import { gather, holdRefused, knotsOf } from './holding.ts'
import { type Held, judge, type Merge } from './judge.ts'
import { mergeKit } from './kits.ts'
import { LabRows } from './lab-rows.ts'
import { labUsesOf } from './lab-uses.ts'
import { settle } from './settle.ts'
import { cleaned, withHeir, withProvenance, withTwins } from './translate.ts'
import { attempt, writeSteps } from './write-steps.ts'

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

async function mergeEntry(
  writer: Writer,
  copy: Copy,
  entry: Entry,
  asker: Asker,
  answering: Member,
  floor: number,
) {
  const { db } = writer
  const given = netOf(await withTwins(writer, entry.changes.map(cleaned)))
  const changes = new Map(inWritingOrder(given).map((change) => [change.uuid, change]))
  await supersede(writer, copy.uuid, changes)
  const rows = await LabRows.of(db, [...changes.values()])
  for (const [uuid, change] of changes)
    changes.set(uuid, withProvenance(await withHeir(change, rows), rows, asker, answering.uuid))

  const seen = (await changeSetIdOf(db, entry.seen)) ?? floor
  const steps = [...changes.values()]
  const held = await disputesNeeded(db, copy.uuid, steps, rows)
  const isUndo = entry.kind === 'undo'
  const merge: Merge = {
    db,
    rows,
    asker,
    changes,
    site: entry.site,
    seen,
    floor,
    isUndo,
    // What a restored lab gets back was done there, by people who knew.
    uses: await labUsesOf(db, asker.uuid === null ? [] : steps, rows, isUndo),
    steps,
    held,
  }
  const knots = knotsOf(changes, rows)
  gather(merge, knots)
  for (const change of merge.steps.splice(0)) await judge(merge, change)
  for (;;) {
    gather(merge, knots)
    const refused = await writeSteps(writer, merge.steps, rows)
    if (refused.size === 0) break
    if (!merge.steps.some((step) => refused.has(step))) throw new Error('A step of our own was refused')
    await holdRefused(merge, refused)
  }
  const added = await storeHeld(writer, { copy_uuid: copy.uuid, user_id: answering.id }, merge.held, rows)
  await closeMoot(writer, [...changes.keys()])
  return added
}

/** Holds a whole entry, unjudged. */
async function holdEntry(
  writer: Writer,
  copy: Copy,
  entry: Entry,
  answering: Member,
  why: Omit<Held, 'changes'>,
) {
  const changes = inWritingOrder(entry.changes.map(cleaned))
  const rows = await LabRows.of(writer.db, changes)
  const [earlier] = await disputesNeeded(writer.db, copy.uuid, changes, rows)
  return storeHeld(
    writer,
    { copy_uuid: copy.uuid, user_id: answering.id },
    [{ ...why, id: earlier?.id, changes }],
    rows,
  )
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
    const holdAll = (why: Omit<Held, 'changes'>) => holdEntry(writer, copy, entry, answering, why)
    if (copy.revoked_at) return holdAll({ kind: 'revoked', message: REVOKED })
    if (entry.user !== null && !author?.is_active) return holdAll({ kind: 'refused', message: STRANGER })

    try {
      return await attempt(writer, async () => {
        if (entry.kit && author) await mergeKit(writer, author, entry.kit)
        if (entry.settles && author) await settle(writer, author, entry.settles.uuid, entry.settles)
        const asker = await askerOf(writer.db, copy, entry, author)
        return mergeEntry(writer, copy, entry, asker, answering, floor)
      })
    } catch (error) {
      const known = asApiError(error)
      if (known && known.status >= 500) throw error
      // One entry that cannot be written must not keep all the later ones on the laptop.
      if (!known) env.log.error(`Sync of ${entry.uuid}: ${describeError(error)}`)
      const message = known?.message ?? 'O laboratório não conseguiu gravar esta alteração.'
      if (!entry.settles) return holdAll({ kind: 'refused', message })
      const undecided = writer.db.updateTable('disputes').where('uuid', '=', entry.settles.uuid)
      if (known?.status === 400)
        await undecided
          .set({ message: `A decisão tomada no campo não pôde ser aplicada. ${message}` })
          .execute()
      return 0
    }
  })
}
