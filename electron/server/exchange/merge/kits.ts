/* A kit has no UUID, and is known by its name. One that both sides changed is kept twice, which loses nothing. */
import { kitSchema } from '../../../domain/entry/kits.ts'
import { fold } from '../../../domain/text.ts'
import { createKit, deleteKit, listKits, updateKit } from '../../specimens/entry/kits.ts'
import type { KitChange } from '../../store/changes/journal.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Member } from './copies.ts'

const contentSchema = kitSchema.pick({ name: true, columns: true, samples: true })

function contentOf(kit: KitChange['after']) {
  return kit && contentSchema.parse({ ...JSON.parse(kit.content), name: kit.name })
}

export async function mergeKit(writer: Writer, author: Member, change: KitChange): Promise<void> {
  const actor = { ...author, sessionId: 0, ownerIds: author.owners.map(({ id }) => id) }
  const [before, after] = [contentOf(change.before), contentOf(change.after)]
  const kits = await listKits(writer.db, actor.ownerIds)
  const like = (content: unknown) =>
    kits.find((kit) => JSON.stringify(contentSchema.parse(kit)) === JSON.stringify(content))
  const base = like(before)
  if (!after) return base && deleteKit(writer, actor, base.id)
  if (like(after)) return

  let { name } = after
  for (let number = 1; kits.some((kit) => kit !== base && fold(kit.name) === fold(name)); number++)
    name = `${after.name.slice(0, 60)} (campo${number > 1 ? ` ${number}` : ''})`
  await (base
    ? updateKit(writer, actor, base.id, { ...after, name })
    : createKit(writer, actor, { ...after, name }))
}
