/*
 * Writes changes that were made elsewhere. They come as the net effect of many steps, so no one order suits them all:
 * a host may need a lab id that only a removal frees. Each is tried again for as long as another got through.
 */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { HOLDER_ENTITIES } from '../../../domain/attachments/schemas.ts'
import { referencesTo } from '../../../domain/catalogue/structure.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { liftLabIds } from '../../store/changes/statements.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { CODE_FIELD, type Coded, holdersOf, reserveCodes, takenCode } from '../../store/identity/codes.ts'
import { rowsWhere, textOf, valuesInUse } from '../../store/rows/look-up.ts'
import { POINTERS, type RowChange } from '../../store/rows/portable.ts'
import { isEntity, type Kind, TABLE_OF } from '../../store/rows/rows.ts'
import { POLICY, SYNCED } from '../../store/rows/sync-policy.ts'

export type Refusals = Map<RowChange, FieldErrors>

/** The key of a removal's refusal. */
export const RELIED_ON = 'relied_on'

const uuidsOf = (changes: readonly RowChange[]): string[] => changes.map(({ uuid }) => uuid)

export function codeOf({ entity, after }: RowChange): string | null {
  return entity in CODE_FIELD ? textOf(after?.[CODE_FIELD[entity as Coded]]) : null
}

async function refuseTakenCodes(
  writer: Writer,
  entity: Coded,
  saves: readonly RowChange[],
  refused: Refusals,
) {
  const holders = await holdersOf(writer.db, saves.map(codeOf))
  for (const save of saves) {
    const code = codeOf(save)
    if (!code) continue
    const holder = holders.get(code) ?? save.uuid
    holders.set(code, holder)
    if (holder === save.uuid) continue
    // The lab says what a code names. A copy gives way once its own row is gone.
    if (
      writer.from === 'lab' &&
      (await valuesInUse(writer.db, TABLE_OF[entity], CODE_FIELD[entity], [code])).size === 0
    )
      await writer.db.updateTable('codes').set({ uuid: save.uuid }).where('code', '=', code).execute()
    else refused.set(save, { [CODE_FIELD[entity]]: [takenCode(code)] })
  }
  // A number of this site's that it has forgotten must not be given again.
  if (entity === 'host')
    await reserveCodes(
      writer,
      entity,
      saves.flatMap((save) => codeOf(save) ?? []),
    )
}

async function save(
  writer: Writer,
  entity: Kind,
  all: readonly RowChange[],
  refused: Refusals,
): Promise<void> {
  const { db } = writer
  if (entity in CODE_FIELD) await refuseTakenCodes(writer, entity as Coded, all, refused)
  const saves = all.filter((change) => !refused.has(change))
  const makers = await rowsWhere(
    db,
    'users',
    'uuid',
    saves.map(({ after }) => textOf(after?.created_by_id)),
    ['id', 'uuid'],
  )
  const created = uuidsOf(saves.filter(({ before }) => !before))
  const tombstones = new Map(
    (await rowsWhere(db, 'tombstones', 'uuid', created)).map((row) => [row.uuid, row]),
  )

  const changes = new Map<Change, RowChange>()
  for (const change of saves) {
    const { uuid, after, action } = change
    const values: LooseValues = { ...after }
    if (values.created_by_id)
      values.created_by_id = Number(makers.find((user) => user.uuid === values.created_by_id)?.id) || null
    // A row that comes back has its old id, and so its history.
    const past = tombstones.get(uuid)
    if (past?.entity_id && past.entity === entity) {
      values.id = Number(past.entity_id)
      values.version = Number(readValuesJson(textOf(past.content)).version ?? 0) + 1
    }
    changes.set({ entity, uuid, values, event: action ? { action } : undefined }, change)
  }
  await applyChanges(writer, [...changes.keys()], (change, errors) => {
    const own = changes.get(change)
    if (own) refused.set(own, errors)
  })
}

/** The columns that may point at a row of this entity. */
export function pointersTo(entity: Kind): { entity: Kind; column: string }[] {
  const linked = isEntity(entity) ? referencesTo(entity).filter(({ by }) => by === 'id') : []
  const attached = HOLDER_ENTITIES.some((holder) => holder === entity) && POINTERS[`${entity}_id`]
  return [...linked, ...(attached ? [{ entity: 'attachment' as const, column: `${entity}_id` }] : [])].filter(
    (pointer) => POLICY[pointer.entity] !== 'lab',
  )
}

async function remove(
  writer: Writer,
  entity: Kind,
  removals: readonly RowChange[],
  refused: Refusals,
): Promise<void> {
  const rows = await rowsWhere(writer.db, TABLE_OF[entity], 'uuid', uuidsOf(removals), ['id', 'uuid'])
  const ids = new Map(rows.map(({ uuid, id }) => [uuid, id ?? null]))
  for (const pointer of pointersTo(entity)) {
    const used = await valuesInUse(writer.db, TABLE_OF[pointer.entity], pointer.column, ids.values())
    for (const removal of removals)
      if (used.has(ids.get(removal.uuid)))
        refused.set(removal, { [RELIED_ON]: ['No laboratório, este registro tem outros que dependem dele.'] })
  }
  const free = removals.filter((removal) => ids.has(removal.uuid) && !refused.has(removal))
  await applyChanges(
    writer,
    free.map(({ uuid }) => ({ entity, uuid, values: null })),
  )
}

/**
 * A new host may need the lab id of one that is removed once its samples have gone to the new one, and a new tube the
 * place or the number of one whose tests go to it. So the old row lets go first. Gives whether any did.
 */
async function untie(writer: Writer, refused: Refusals): Promise<boolean> {
  const stuck = [...refused.keys()]
  const movers = (entity: Kind, column: string) =>
    stuck.filter(
      (change) =>
        change.entity === entity &&
        change.before &&
        stuck.some(({ uuid, before }) => !before && uuid === change.after?.[column]),
    )
  async function leaving(entity: Kind, column: string, parent: Kind) {
    const removed = uuidsOf(stuck.filter((change) => change.entity === parent && !change.after))
    const parents = await rowsWhere(writer.db, TABLE_OF[parent], 'uuid', removed, ['id'])
    const uuids = parents.length > 0 ? uuidsOf(movers(entity, column)) : []
    const rows = await rowsWhere(writer.db, TABLE_OF[entity], 'uuid', uuids, ['uuid', column])
    return rows.filter((row) => parents.some(({ id }) => id === row[column]))
  }
  const moving = [
    ...(await leaving('sample', 'host_id', 'host')),
    ...(await leaving('attachment', 'host_id', 'host')),
  ]
  await liftLabIds(
    writer,
    moving.map(({ host_id }) => Number(host_id)),
  )
  const tests = await leaving('diagnosis', 'aliquot_id', 'aliquot')
  await applyChanges(
    writer,
    tests.map(({ uuid }) => ({ entity: 'diagnosis', uuid: String(uuid), values: { aliquot_id: null } })),
  )
  return moving.length + tests.length > 0
}

/** Gives the changes that could not be made. A row may be named once. Set `writer.from` first. */
export async function land(writer: Writer, changes: readonly RowChange[]): Promise<Refusals> {
  for (let left = changes, untied = false; ;) {
    const refused: Refusals = new Map()
    const saves = Map.groupBy(
      left.filter(({ after }) => after),
      ({ entity }) => entity,
    )
    const removals = Map.groupBy(
      left.filter(({ after }) => !after),
      ({ entity }) => entity,
    )
    for (const entity of SYNCED.filter((each) => saves.has(each)))
      await save(writer, entity, saves.get(entity) ?? [], refused)
    for (const entity of SYNCED.filter((each) => removals.has(each)).reverse())
      await remove(writer, entity, removals.get(entity) ?? [], refused)
    if (refused.size === 0) return refused
    if (refused.size === left.length) {
      if (untied || !(await untie(writer, refused))) return refused
      untied = true
    }
    left = [...refused.keys()]
  }
}
