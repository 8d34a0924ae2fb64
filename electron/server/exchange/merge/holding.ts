/* What else must wait when a change does, and what can still land of a change that the tables refuse. */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { boxKey, hostKey } from '../../../domain/catalogue/identifiers.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import type { ConflictKind } from '../../../domain/sync/schemas.ts'
import { joinMessages } from '../../../domain/text.ts'
import { CODE_FIELD, holdersOf } from '../../store/identity/codes.ts'
import { rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { groupsOf, PLACE, POINTERS, type RowChange, without } from '../../store/rows/portable.ts'
import { pick } from '../../store/rows/rows.ts'
import type { Db } from '../../store/visibility/find.ts'
import { codeOf, type Refusals, RELIED_ON } from '../sync/land.ts'
import { type Held, type Merge, partOf } from './judge.ts'
import { type LabRows, pointersIn } from './lab-rows.ts'

const LAB_ID = ['other_catalog_numbers', 'institution_code', 'project']

/** The rows that a change cannot do without. */
export function needs({ uuid, after }: RowChange): string[] {
  const named = [after?.reverses, after?.box_uuid].flatMap((each) => textOf(each) ?? [])
  return [uuid, ...pointersIn(after).map((pointer) => pointer.uuid), ...named]
}

/** The edit of the host that takes in, or gives back, the one with this catalogue number. */
export function heirAmong(changes: Iterable<RowChange>, number: unknown): RowChange | undefined {
  const lists = (values: LooseValues | null) =>
    Array.isArray(values?.former_ids) && values.former_ids.includes(String(number))
  return [...changes].find(({ before, after }) => before && after && lists(before) !== lists(after))
}

/**
 * Changes that make one act share a key, and land or wait together: a merge of two hosts, a box's move, a host that
 * goes to the bin with its samples, a tube that is removed with its events.
 */
export function knotsOf(changes: Map<string, RowChange>, rows: LabRows): Map<string, string> {
  const knots = new Map<string, string>()
  const tie = (uuid: string, to: string) => knots.set(to, knots.get(to) ?? to).set(uuid, knots.get(to) ?? to)
  const all = [...changes.values()]
  const heirs = all.filter(({ after }) => after && 'former_ids' in after)
  const movedBoxes = new Map<unknown, RowChange>()
  for (const change of all) {
    const { entity, uuid, before, after } = change
    const heir =
      entity === 'host' && !(before && after) && heirAmong(heirs, (before ?? after)?.catalog_number)
    if (heir) tie(uuid, heir.uuid)
    if (entity === 'box' && before && after && boxKey(before) !== boxKey(after))
      movedBoxes.set(boxKey(before), change)
  }
  const merged = new Set<unknown>(
    all.flatMap(({ uuid, before, after }) => (knots.has(uuid) && !(before && after) ? uuid : [])),
  )
  for (const { entity, uuid, before, after } of all) {
    const box = entity === 'aliquot' && before && after && movedBoxes.get(boxKey(before))
    if (box && boxKey(after) === boxKey(box.after ?? {})) tie(uuid, box.uuid)
    const host = before && after && [before.host_id, after.host_id].find((each) => merged.has(each))
    if (host) tie(uuid, String(host))
    const own = changes.get(String(rows.get(uuid)?.values.host_id))
    if (after?.deleted_at && own?.before && own.after?.deleted_at) tie(uuid, own.uuid)
    const holder = !after && ['tube_event', 'attachment'].includes(entity) && pointersIn(before).at(-1)?.uuid
    if (holder && changes.get(holder)?.after === null) tie(uuid, holder)
  }
  return knots
}

/** Under these keys a held change takes others along. */
function offers({ entity, uuid, before, after }: RowChange, knots: Map<string, string>): string[] {
  const keys = knots.has(uuid) ? [`knot ${knots.get(uuid)}`] : []
  if (!before) keys.push(`new ${uuid}`)
  if (!after) keys.push(...pointersIn(before).map((pointer) => `keeps ${pointer.uuid}`))
  if (entity === 'aliquot' && after && 'box_position' in after) keys.push(`place ${uuid}`)
  if (entity === 'tube_event' && (after?.change_ul || after?.change_mg))
    keys.push(`amount ${String(after.aliquot_id)}`)
  return keys
}

function follows(change: RowChange, knots: Map<string, string>): string[] {
  const { entity, uuid, before, after } = change
  const keys = [`knot ${knots.get(uuid)}`, ...needs(change).map((each) => `new ${each}`)]
  if (!after) keys.push(`keeps ${uuid}`)
  const saysPlace =
    ['move', 'disposal'].includes(String(after?.kind)) ||
    (after?.reverses && !after.change_ul && !after.change_mg)
  if (entity === 'tube_event' && saysPlace) keys.push(`place ${String(after?.aliquot_id)}`)
  if (entity === 'aliquot' && before && after && before.tube_status !== after.tube_status)
    keys.push(`amount ${uuid}`)
  return keys
}

/** Moves into each dispute the steps, and the later disputes, that depend on it. */
export function gather(merge: Pick<Merge, 'steps' | 'held'>, knots: Map<string, string>): void {
  for (let moved = true; moved;) {
    moved = false
    const takers = new Map<string, Held>()
    function offer(held: Held, changes: readonly RowChange[]): void {
      for (const key of changes.flatMap((change) => offers(change, knots)))
        if (!takers.has(key)) takers.set(key, held)
    }
    function join(changes: RowChange[], keys: string[]): boolean {
      const taker = keys.map((key) => takers.get(key)).find(Boolean)
      if (!taker) return false
      for (const change of changes) taker.changes.push(change)
      offer(taker, changes)
      return (moved = true)
    }
    merge.held = merge.held.filter((held) => {
      const keys = held.changes
        .flatMap((change) => follows(change, knots))
        .filter((key) => /^(knot|new|keeps) /.test(key))
      if (held.id === undefined && join(held.changes, keys)) return false
      offer(held, held.changes)
      return true
    })
    merge.steps = merge.steps.filter((step) => !join([step], follows(step, knots)))
  }
}

function kindOf(field: string): ConflictKind {
  if (field === 'box_position') return 'position'
  if (field === 'other_catalog_numbers') return 'lab_id'
  if (field === 'amount' || field === 'tube_status' || field.startsWith('sample_size')) return 'overdrawn'
  if (Object.values<string>(CODE_FIELD).includes(field)) return 'code'
  return field === RELIED_ON || field in POINTERS ? 'deleted' : 'refused'
}

/** The row that has the position, the lab id or the code that a change asks for. */
export async function rivalOf(db: Db, kind: ConflictKind, change: RowChange, stored?: LooseValues) {
  const whole = { ...stored, ...change.after }
  if (kind === 'code') return [...(await holdersOf(db, [codeOf(change)])).values()][0] ?? undefined
  const others =
    kind === 'lab_id'
      ? await rowsWhere(db, 'hosts', 'lab_key', [hostKey(whole)], ['uuid'])
      : await rowsWhere(db, 'aliquots', 'box_key', kind === 'position' ? [boxKey(whole)] : [], [
          'uuid',
          'box_position',
        ])
  return textOf(others.find((other) => other.box_position === whole.box_position)?.uuid) ?? undefined
}

/** A new tube whose position is taken lands without one, and a new host without its lab id. An edit loses those fields. */
function split(step: RowChange, field: string): { held: RowChange; rest?: RowChange } {
  const { entity, before, after } = step
  if (!after) return { held: step }
  const group = field === 'other_catalog_numbers' ? LAB_ID : (groupsOf(entity, [field])[0] ?? [])
  if (!before) {
    if (field !== 'box_position' && field !== 'other_catalog_numbers') return { held: step }
    const rest = without(after, [field])
    return {
      held: partOf(step, field === 'box_position' ? PLACE : [field], rest),
      rest: { ...step, after: rest },
    }
  }
  const names = group.filter((name) => name in after)
  const others = Object.keys(without(after, names))
  if (names.length === 0 || others.length === 0) return { held: step }
  return {
    held: partOf(step, names),
    rest: { ...step, before: pick(before, others), after: pick(after, others) },
  }
}

/** Holds the refused steps, or the part of each that is to blame. Those that only lacked a refused row get another turn. */
export async function holdRefused(merge: Merge, refused: Refusals): Promise<void> {
  const fieldOf = (errors: FieldErrors): string => Object.keys(errors)[0] ?? ''
  const causes = [...refused].filter(([, errors]) => kindOf(fieldOf(errors)) !== 'deleted')
  const rests = new Map<RowChange, RowChange | undefined>()
  for (const [step, errors] of causes.length > 0 ? causes : refused) {
    const kind = kindOf(fieldOf(errors))
    const { held, rest } = split(step, fieldOf(errors))
    rests.set(step, rest)
    merge.held.push({
      kind,
      message:
        kind === 'code'
          ? `A etiqueta ${codeOf(step)} já é de outro registro no laboratório.`
          : joinMessages(Object.values(errors).flat()),
      changes: [held],
      rival: await rivalOf(merge.db, kind, step, merge.rows.live(step.uuid)?.values),
    })
  }
  merge.steps = merge.steps.flatMap((step) => (rests.has(step) ? (rests.get(step) ?? []) : step))
}
