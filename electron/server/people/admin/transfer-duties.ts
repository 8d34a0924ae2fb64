/* Permits and notifiable findings go with a person's records. */
import { PENDING_STATES } from '../../../domain/duties/findings.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { findingsWithHosts } from '../../store/findings/notices.ts'
import { slices } from '../../store/rows/look-up.ts'

/** After the hosts have moved. The undo of a transfer gives back only the permits that it moved. */
export async function handOverDuties(writer: Writer, from: number, to: number): Promise<void> {
  const { db, changeSet } = writer
  const changedBy = (setId: number, entity: string) =>
    db
      .selectFrom('history')
      .select('entity_id')
      .where('change_set_id', '=', setId)
      .where('entity', '=', entity)
  const undone = changeSet.undoes_id

  let own = db.selectFrom('permits').select('uuid').where('created_by_id', '=', from)
  if (undone) own = own.where('id', 'in', changedBy(undone, 'permit'))
  const permits = await own.execute()

  const all = findingsWithHosts(db).select(['findings.uuid', 'state'])
  let hostless = all.where('hosts.id', 'is', null).where('findings.created_by_id', '=', from)
  if (undone) hostless = hostless.where('findings.id', 'in', changedBy(undone, 'finding'))
  const findings = [
    ...(await all.where('hosts.id', 'in', changedBy(changeSet.id ?? 0, 'host')).execute()),
    ...(await hostless.execute()),
  ]

  const changes = [
    ...permits.map(({ uuid }) => ({ entity: 'permit' as const, uuid })),
    ...findings.map(({ uuid }) => ({ entity: 'finding' as const, uuid })),
  ].map((row) => ({ ...row, values: { created_by_id: to } }))
  for (const slice of slices(changes)) await applyChanges(writer, slice)

  // The new owner is told of what waits: of findings now, and of a permit's dates at the next round of reminders.
  for (const { uuid, state } of findings)
    if (PENDING_STATES.includes(state)) writer.findingNotes.news.add(uuid)
  for (const { uuid } of permits)
    await db.deleteFrom('permit_reminders').where('permit_uuid', '=', uuid).execute()
}
