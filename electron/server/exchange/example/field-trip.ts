import type { Writer } from '../../store/changes/writer.ts'
import type { RowChange } from '../../store/rows/portable.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { enrol } from '../merge/copies.ts'
import { storeHeld } from '../merge/disputes.ts'
import { BOTH } from '../merge/judge.ts'
import { LabRows } from '../merge/lab-rows.ts'

const NAME = 'NOTEBOOK-EXEMPLO'

/** A fictitious field copy of the bats' project, and a weight that it and the lab both changed. */
export async function seedFieldTrip(lab: Writer, owner: Actor): Promise<void> {
  const writer: Writer = { ...lab, workstation: NAME, changeSet: { kind: 'edit', site: 'CAMP' } }
  const bat = await writer.db
    .selectFrom('hosts')
    .select(['uuid', 'project', 'measurement_value_weight as weight'])
    .where('other_catalog_numbers', '=', 'MOR-041')
    .executeTakeFirstOrThrow()
  const { uuid } = await enrol(writer, owner, { name: NAME, projects: [String(bat.project)] })
  await writer.db.updateTable('field_copies').set({ last_sync_at: writer.now }).execute()
  const weighing = (more: number) => ({ measurement_value_weight: Math.round(Number(bat.weight)) + more })
  const changes: RowChange[] = [{ entity: 'host', uuid: bat.uuid, before: weighing(-1), after: weighing(2) }]
  await storeHeld(
    writer,
    { copy_uuid: uuid, user_id: owner.id },
    [{ kind: 'value', message: BOTH, changes }],
    await LabRows.of(writer.db, changes),
  )
}
