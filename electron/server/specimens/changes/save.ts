import { fieldEntries } from '../../../domain/catalogue/entities.ts'
import { LINKS } from '../../../domain/catalogue/structure.ts'
import {
  type ChangeReply,
  type ChangeRequest,
  REASON_MISSING,
  RECORD_ENTITIES,
  type RowChange,
} from '../../../domain/changes/schemas.ts'
import type { Tally } from '../../../domain/changes/activity.ts'
import { invalid } from '../../platform/http/errors.ts'
import { type Caller, tryWrite, type WriteEnv } from '../../store/calls/caller.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import { changeSetUuid, eventsOf, presentEvents, rowLabel, tallyOf } from '../../store/changes/read-set.ts'
import { addRowErrors, checkChanges } from './check.ts'
import { giveLabels } from './labels.ts'

const PREVIEWED_ROWS = 500

function countOf(tallies: readonly Tally[], action: string): ChangeReply['created'] {
  const rows = (entity: string) =>
    tallies.find((each) => each.entity === entity && each.action === action)?.rows ?? 0
  return Object.fromEntries(RECORD_ENTITIES.map((entity) => [entity, rows(entity)])) as ChangeReply['created']
}

/** The codes that a dry run gave are taken back, and may go to other rows. */
function withoutNewCodes(change: RowChange): RowChange {
  const { entity, before, after } = change
  if (before || !after) return change
  const given = fieldEntries(entity).filter(([name, { generated }]) => !generated && name in after)
  const values = Object.fromEntries(given.map(([name]) => [name, after[name] ?? null]))
  return { ...change, label: rowLabel(entity, values), after: values }
}

/** A dry run is the same transaction, taken back at its end: so it meets the same refusals and derives the same values. */
export default function saveChanges(
  env: WriteEnv,
  order: ChangeRequest & { caller: Caller },
): Promise<ChangeReply> {
  const { caller, reason, dry_run } = order
  return tryWrite<ChangeReply>(
    env,
    dry_run ? { ...caller, repeat: null } : caller,
    async (writer, takeBack) => {
      const checked = await checkChanges(writer.db, caller.actor, order.changes)
      await giveLabels(writer.db, caller.actor, order.changes, checked)
      const { changes, errors, changesResult } = checked
      const needs_reason = changesResult && !reason
      if (needs_reason && !dry_run) errors.reason = [REASON_MISSING]

      writer.changeSet.reason = reason || null
      // Good rows are written even beside bad ones, so that one reply also names the ids and places that are taken.
      const written = await applyChanges(writer, [...changes.keys()], (change, refusal) => {
        // Links were checked, so a missing parent is one that has just been refused, under its own row.
        const own = Object.entries(refusal).filter(([name]) => !(name in LINKS))
        const index = changes.get(change)
        if (index === undefined) throw invalid(refusal)
        addRowErrors(errors, index, Object.fromEntries(own))
      })
      if (Object.keys(errors).length > 0) throw invalid(errors)

      const setId = writer.changeSet.id ?? 0
      const tallies = await tallyOf(writer.db, setId)
      const reply = { created: countOf(tallies, 'create'), updated: countOf(tallies, 'update'), needs_reason }
      if (dry_run) {
        const rows = await presentEvents(
          writer.db,
          await eventsOf(writer.db, setId).limit(PREVIEWED_ROWS).execute(),
        )
        takeBack({ ...reply, id: null, ids: [], changes: rows.map(withoutNewCodes) })
      }
      const ids: number[] = []
      for (const [at, index] of [...changes.values()].entries()) ids[index] = written[at] ?? 0
      return { ...reply, id: await changeSetUuid(writer), ids, changes: [] }
    },
  )
}
