/*
 * The merge of one change, against the state that it was made on. The lab and the field both had a bat of 30 g with no
 * notes; the field says 31 g and "grávida", and the lab now has 32 g. The note lands, and the weight is a dispute.
 */
import { CAPTURE_FIELDS } from '../../../domain/catalogue/derive.ts'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { changedFields, sameValue } from '../../../domain/catalogue/rules.ts'
import type { ConflictKind } from '../../../domain/sync/schemas.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { rowsWhere, textOf } from '../../store/rows/look-up.ts'
import {
  differences,
  groupsOf,
  PLACE,
  PROVENANCE,
  type RowChange,
  without,
} from '../../store/rows/portable.ts'
import { pick } from '../../store/rows/rows.ts'
import type { Db } from '../../store/visibility/find.ts'
import { type Asker, permissionProblem, valueProblem } from './check.ts'
import { type LabRow, type LabRows, pointersIn } from './lab-rows.ts'
import type { LabUse } from './lab-uses.ts'

/** A dispute that is not stored yet. */
export interface Held {
  kind: ConflictKind
  message: string
  changes: RowChange[]
  rival?: string
  /** Of the stored dispute that these changes join. */
  id?: number
}

/** One change set on its way in. */
export interface Merge {
  db: Db
  rows: LabRows
  asker: Asker
  changes: Map<string, RowChange>
  /** The copy's site, and the id of the lab's change set up to which it had everything. */
  site: string
  seen: number
  /** The id of the last one that it had seen and that outlived the lab's last restore. */
  floor: number
  isUndo: boolean
  uses: Map<string, LabUse>
  /** What is to land, and what is not. */
  steps: RowChange[]
  held: Held[]
}

export const BOTH = 'O laboratório e o campo deram valores diferentes.'
const GONE = 'Foi alterado no campo, mas o laboratório removeu este registro, ou aquele a que ele pertence.'
const BINNED = 'Foi alterado no campo, mas o laboratório pôs o registro na lixeira.'
const EDITED = 'Foi removido no campo, mas o laboratório o alterou.'

/** The events that need the tube in one's hand. */
const AT_HAND = ['withdrawal', 'derivation', 'thaw']
const ABSENT = {
  enviado: { kind: 'refused', message: 'O tubo foi usado no campo, mas o laboratório o enviou.' },
  esgotado: {
    kind: 'overdrawn',
    message: 'O tubo foi usado no campo, mas no laboratório ele está esgotado.',
  },
} as const

/** The base of a value that the two sides never shared. No later change may take the lab's value for its base. */
const UNSHARED = '(sem valor em comum)'

/** The part of an edit that is in these fields. */
export function partOf(change: RowChange, names: readonly string[], base = change.before): RowChange {
  return { ...change, before: pick(base ?? {}, names), after: pick(change.after ?? {}, names) }
}

function hold({ held }: Merge, kind: ConflictKind, message: string, change: RowChange): void {
  held.push({ kind, message, changes: [change] })
}

/** Holds a change that takes something from under the lab's work, and says whether it did. */
function holdIfUsed(merge: Merge, change: RowChange): boolean {
  const use = merge.uses.get(change.uuid)
  const removes = !change.after || change.after.deleted_at
  if (use)
    hold(
      merge,
      removes ? 'deleted' : 'refused',
      `Foi ${removes ? 'removido' : 'desfeito'} no campo, mas o laboratório ${use.words}.`,
      change,
    )
  return use !== undefined
}

/** What others did under a host that the copy had not seen. */
function unseenEvents({ db, seen, site }: Merge, hostId: number) {
  return db
    .selectFrom('history')
    .innerJoin('change_sets', 'change_sets.id', 'history.change_set_id')
    .select(['entity', 'entity_id', 'sample_id', 'action', 'after'])
    .where('host_id', '=', hostId)
    .where('change_set_id', '>', seen)
    .where('change_sets.site', '<>', site)
    .execute()
}

/** A record in the bin is closed, but its tubes are still in the freezer, and a merge still takes its samples along. */
function isClosed(merge: Merge, change: RowChange, names: readonly string[]): boolean {
  const row = merge.rows.live(change.uuid)
  const movable = row?.values.deleted_at ? ['host_id'] : []
  const open = change.before && names.every((name) => [...PLACE, ...movable].includes(name))
  if (open || change.after?.deleted_at || change.entity === 'tube_event' || merge.asker.uuid === null)
    return false
  return [row, ...merge.rows.above({ ...row?.values, ...change.after })].some(
    (each) => each?.id && each.values.deleted_at && merge.changes.get(each.uuid)?.after?.deleted_at !== null,
  )
}

function lacksParent({ rows }: Merge, { after }: RowChange): boolean {
  return pointersIn(after).some(({ uuid }) => !rows.live(uuid) && !rows.isMade(uuid))
}

/** The lab's own rule takes such a sample along with its capture, so the two land or wait together. */
function followsCapture(
  { changes }: Merge,
  { before, after }: RowChange,
  stored: LooseValues,
  name: string,
): boolean {
  const host = changes.get(String(stored.host_id))
  if (!stored.mesmo_captura || !host?.before || !host.after || !before || !after || 'mesmo_captura' in after)
    return false
  const same = after[name] === host.after[name] && [null, host.before[name]].includes(before[name])
  return same && CAPTURE_FIELDS.some((each) => each === name)
}

async function binsUnseenWork(merge: Merge, change: RowChange, row: LabRow): Promise<boolean> {
  if (!change.after?.deleted_at) return false
  const events = await unseenEvents(merge, merge.rows.hostOf(change)?.id ?? 0)
  return events.some(
    ({ sample_id, action }) => (row.entity === 'host' || sample_id === row.id) && action !== 'delete',
  )
}

/** Several copies give a restored lab the same changes, and one may be behind: these are the values that others have moved on from. */
async function replacedInRecovery(
  { db, asker, floor, site }: Merge,
  { entity, id }: LabRow,
): Promise<LooseValues[]> {
  if (asker.uuid !== null) return []
  const events = await db
    .selectFrom('history')
    .innerJoin('change_sets', 'change_sets.id', 'history.change_set_id')
    .select('before')
    .where((eb) => eb.and({ entity, entity_id: id, kind: 'sync' }))
    .where('change_set_id', '>', floor)
    .where('site', '<>', site)
    .execute()
  return events.map(({ before }) => readValuesJson(before))
}

/** `change.before` is null for a row that both sides made, which has no shared state to go by. */
async function judgeEdit(merge: Merge, change: RowChange, row: LabRow): Promise<void> {
  const { before, entity } = change
  const lab = row.values
  const after = before
    ? (change.after ?? {})
    : pick(change.after ?? {}, Object.keys({ ...lab, ...change.after }))
  const names = Object.keys(without(after, PROVENANCE)).filter(
    (name) => !followsCapture(merge, change, lab, name),
  )
  const differing = groupsOf(entity, names)
    .map((group) => group.filter((name) => name in after))
    .filter((group) => changedFields(lab, pick(after, group)).length > 0)
    .filter((group) => !before || changedFields(before, pick(after, group)).length > 0)
    .filter(([name]) => name !== 'deleted_at' || !lab.deleted_at || !after.deleted_at)
  const replaced = differing.length > 0 ? await replacedInRecovery(merge, row) : []
  const wasReplaced = (group: string[]) =>
    replaced.some(
      (past) =>
        group.some((name) => name in past) &&
        group.every((name) => sameValue(name in past ? past[name] : lab[name], after[name])),
    )
  const isBase = (group: string[]) => before && changedFields(lab, pick(before, group)).length === 0
  const groups = differing.filter((group) => isBase(group) || !wasReplaced(group))
  if (groups.length === 0) return
  const base = before ?? Object.fromEntries(groups.flat().map((name) => [name, UNSHARED]))
  const part = (group: readonly string[]) => partOf({ ...change, after }, group, base)
  const edit = part(groups.flat())

  const forbidden = permissionProblem(edit, merge.rows, merge.asker)
  if (forbidden) return hold(merge, 'refused', forbidden, edit)
  if (lacksParent(merge, edit)) return hold(merge, 'deleted', GONE, edit)
  if (isClosed(merge, edit, groups.flat())) return hold(merge, 'deleted', BINNED, edit)
  if (holdIfUsed(merge, edit)) return
  if (await binsUnseenWork(merge, edit, row)) return hold(merge, 'deleted', EDITED, edit)

  let taken = groups.filter((group) => isBase(group) && !wasReplaced(group))
  for (const group of groups) if (!taken.includes(group)) hold(merge, 'value', BOTH, part(group))
  // Values that are each right may not go together, such as a euthanasia here and "vivo" there.
  for (let count = -1; count !== taken.length;) {
    count = taken.length
    const whole = { ...lab, ...pick(after, taken.flat()) }
    const problems = taken.map((group) =>
      valueProblem(entity, whole, merge.asker, changedFields(lab, pick(after, group))),
    )
    const wrong = taken.filter((_, at) => problems[at])
    if (wrong.length > 0)
      hold(merge, 'refused', [...new Set(problems.filter(Boolean))].join(' '), part(wrong.flat()))
    taken = taken.filter((group) => !wrong.includes(group))
  }
  if (taken.length > 0) merge.steps.push(part(taken.flat()))
}

/** A correction says how far the tube was from what one side expected, so it cannot be added to the other's events. */
async function crossesCorrection(merge: Merge, change: RowChange): Promise<boolean> {
  const { after, entity } = change
  const tube = merge.rows.live(after?.aliquot_id)
  if (
    entity !== 'tube_event' ||
    !tube ||
    !(after?.change_ul || after?.change_mg) ||
    merge.asker.uuid === null
  )
    return false
  const crossing = (await unseenEvents(merge, merge.rows.hostOf(change)?.id ?? 0)).filter((event) => {
    const { change_ul, change_mg } = readValuesJson(event.after)
    return (
      event.entity === 'tube_event' &&
      (change_ul || change_mg) &&
      [event.action, after.kind].includes('correction')
    )
  })
  const events = await rowsWhere(
    merge.db,
    'tube_events',
    'id',
    crossing.map(({ entity_id }) => entity_id),
    ['aliquot_id'],
  )
  return events.some(({ aliquot_id }) => aliquot_id === tube.id)
}

/** The state of a tube that the field used, if the lab has meanwhile sent it away or used it up. */
async function absenceOf(merge: Merge, change: RowChange): Promise<keyof typeof ABSENT | undefined> {
  const { entity, after } = change
  const tube = merge.rows.live(after?.aliquot_id)
  const status = tube?.values.tube_status
  if (status !== 'enviado' && status !== 'esgotado') return undefined
  const needsTube = entity === 'tube_event' && AT_HAND.includes(String(after?.kind)) && !after?.reverses
  if (!needsTube || merge.asker.uuid === null) return undefined
  const events = await unseenEvents(merge, merge.rows.hostOf(change)?.id ?? 0)
  const isNews = events.some(
    (event) =>
      event.entity === 'aliquot' &&
      event.entity_id === tube?.id &&
      readValuesJson(event.after).tube_status === status,
  )
  return isNews ? status : undefined
}

async function isReversed({ db, rows }: Merge, { after }: RowChange): Promise<boolean> {
  const [reverses, tube] = [textOf(after?.reverses), rows.live(after?.aliquot_id)]
  if (!reverses || !tube) return false
  const events = db.selectFrom('tube_events').select('id').where('aliquot_id', '=', tube.id)
  return Boolean(await events.where('reverses', '=', reverses).executeTakeFirst())
}

async function judgeNewRow(merge: Merge, change: RowChange): Promise<void> {
  const { rows, asker } = merge
  const after = change.after ?? {}
  const problem = permissionProblem(change, rows, asker) ?? valueProblem(change.entity, after, asker)
  if (problem) return hold(merge, 'refused', problem, change)
  if (lacksParent(merge, change) || (rows.get(change.uuid) && !merge.isUndo))
    return hold(merge, 'deleted', GONE, change)
  if (isClosed(merge, change, [])) return hold(merge, 'deleted', BINNED, change)
  // Both sides undid the same withdrawal.
  if (await isReversed(merge, change)) return
  const absence = await absenceOf(merge, change)
  if (absence) return hold(merge, ABSENT[absence].kind, ABSENT[absence].message, change)
  if (await crossesCorrection(merge, change))
    return hold(merge, 'value', 'A quantidade do tubo foi corrigida de um lado, e mudou do outro.', change)
  merge.steps.push(change)
}

function judgeRemoval(merge: Merge, change: RowChange, row: LabRow): void {
  // A name that an undo takes off the copy's list may be in use at the lab, in records that the copy does not have.
  if (change.entity === 'institution' || change.entity === 'pathogen') return
  const withTube = merge.changes.get(String(row.values.aliquot_id))?.after === null
  const problem =
    change.entity === 'tube_event' && !withTube && !merge.asker.mayRemove
      ? 'Um evento só é removido com o seu tubo.'
      : permissionProblem(change, merge.rows, merge.asker)
  if (problem) return hold(merge, 'refused', problem, change)
  if (holdIfUsed(merge, change)) return
  const changed = differences(change.before ?? {}, row.values).filter((name) => !PROVENANCE.includes(name))
  if (changed.length > 0) hold(merge, 'deleted', EDITED, change)
  else merge.steps.push(change)
}

/** Adds the change, or each of its parts, to what lands or to what is held. What the lab has already goes to neither. */
export async function judge(merge: Merge, change: RowChange): Promise<void> {
  const row = merge.rows.live(change.uuid)
  if (row && row.entity !== change.entity)
    return hold(merge, 'refused', 'Este UUID é de um registro de outro tipo.', change)
  if (!change.after) return row && judgeRemoval(merge, change, row)
  if (row) return judgeEdit(merge, change, row)
  if (!change.before) return judgeNewRow(merge, change)
  const removed = merge.rows.get(change.uuid)
  if (!removed || changedFields(removed.values, change.after).length > 0) hold(merge, 'deleted', GONE, change)
}
