/* Merges the changes of one save, or of one dispute that was never merged. What cannot land is stored as disputes. */
import type { Writer } from '../../store/changes/writer.ts'
import { inWritingOrder, type RowChange } from '../../store/rows/portable.ts'
import { closeMoot, disputesNeeded, netOf, type Source, storeHeld, supersede } from './disputes.ts'
import { gather, holdRefused, knotsOf } from './holding.ts'
import { judge, type Merge } from './judge.ts'
import { LabRows } from './lab-rows.ts'
import { labUsesOf } from './lab-uses.ts'
import { cleaned, withHeir, withProvenance, withTwins } from './translate.ts'
import { writeSteps } from './write-steps.ts'

interface Origin extends Pick<Merge, 'asker' | 'site' | 'seen' | 'floor' | 'isUndo'> {
  source: Source
  /** The UUID of the person whose the new hosts are. */
  owner: string
}

/** Gives the number of new disputes. */
export async function mergeChanges(
  writer: Writer,
  given: readonly RowChange[],
  { source, owner, ...origin }: Origin,
): Promise<number> {
  const { db } = writer
  const { asker, isUndo } = origin
  const net = netOf(await withTwins(writer, given.map(cleaned)))
  const changes = new Map(inWritingOrder(net).map((change) => [change.uuid, change]))
  await supersede(writer, source.copy_uuid, changes)
  const rows = await LabRows.of(db, [...changes.values()])
  for (const [uuid, change] of changes)
    changes.set(uuid, withProvenance(await withHeir(change, rows), rows, asker, owner))

  const steps = [...changes.values()]
  const merge: Merge = {
    ...{ ...origin, db, rows, changes, steps },
    // What a restored lab gets back was done there, by people who knew.
    uses: await labUsesOf(db, asker.uuid === null ? [] : steps, rows, isUndo),
    held: await disputesNeeded(db, source.copy_uuid, steps, rows),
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
  const added = await storeHeld(writer, source, merge.held, rows)
  await closeMoot(writer, [...changes.keys()])
  return added
}
