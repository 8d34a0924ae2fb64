/*
 * The one way to add to a tube's life. Taking the last 140 μL of a frozen tube adds an event of -140 μL and one thaw,
 * marks the tube as used up and frees its position. There is one writer at a time, so what is left cannot be taken twice.
 */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { today } from '../../../domain/parse/date.ts'
import {
  type Amount,
  describeRemaining,
  formatAmount,
  knownAmounts,
  remainingOf,
  rounded,
} from '../../../domain/tubes/amounts.ts'
import { followAmount, isFrozen, placeOf, type TubeEventKind } from '../../../domain/tubes/events.ts'
import { badRequest, forbidden, notFound } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { listOf, parsedRowsWhere } from '../../store/rows/look-up.ts'
import type { Stored } from '../../store/rows/rows.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'

export type Aliquot = Stored<'aliquot'>

export { NOWHERE } from '../../../domain/tubes/events.ts'

export interface NewEvent {
  tube: { id: number }
  kind: Exclude<TubeEventKind, 'move' | 'undo'>
  /** What leaves the tube. `all` is whatever is left. */
  take?: Amount | 'all' | null
  /** What comes back into it. */
  add?: Amount | readonly Amount[] | null
  /** Unless it is said: a `thaw`, and taking a part from a frozen tube. */
  thawed?: boolean
  /** -1 takes back the thaw of an earlier event. */
  thaws?: -1 | null
  /** Today, unless it is given. */
  event_date?: string | null
  /** An amount that could not be read, as typed. */
  amount_text?: string | null
  /** The UUID of its shipment or freezer failure. */
  part_of?: string | null
  derived_tube?: string | null
  needs_check?: boolean
  notes?: string | null
  /** Fields of the tube that change with it, already checked. Say `enviado` here for a tube that leaves whole. */
  set?: LooseValues
}

async function findTubes(db: Db, ids: readonly number[]): Promise<Map<number, Aliquot>> {
  const tubes = (await parsedRowsWhere(db, 'aliquot', 'id', ids)) as unknown as Aliquot[]
  return new Map(tubes.map((tube) => [tube.id, tube]))
}

/** The tubes in the order of their ids, each once. Refuses them all if one is gone or is somebody else's. */
export async function requireOwnTubes(db: Db, actor: Actor, ids: readonly number[]): Promise<Aliquot[]> {
  const rows = await allTubes(db)
    .select(['aliquots.id', 'owner_id'])
    .where('aliquots.id', 'in', listOf(db, [0, ...ids]))
    .execute()
  const owners = new Map(rows.map((row) => [row.id, row.owner_id]))
  const tubes = await findTubes(db, ids)
  return [...new Set(ids)].map((id) => {
    const [tube, owner] = [tubes.get(id), owners.get(id)]
    if (!tube || owner === undefined) throw notFound(`Alíquota ${id} não encontrada`)
    if (!owns(actor, owner))
      throw forbidden(`O tubo ${tube.tube_id} é de outra pessoa. Apenas o responsável pode alterá-lo.`)
    return tube
  })
}

/** A tube whose record is in the bin is still in its freezer: it may be moved or thrown away, but not used or sent. */
export async function requireOutsideBin(db: Db, tubes: readonly Aliquot[]): Promise<void> {
  const binned = await allTubes(db)
    .select('tube_id')
    .where('aliquots.id', 'in', listOf(db, [0, ...tubes.map(({ id }) => id)]))
    .where((eb) => eb(eb.fn.coalesce('samples.deleted_at', 'hosts.deleted_at'), 'is not', null))
    .executeTakeFirst()
  if (binned)
    throw badRequest(`O registro do tubo ${binned.tube_id} está na lixeira. Restaure-o antes.`, 'in_bin')
}

export function requireAtHand({ tube_status, tube_id }: Aliquot): void {
  if (tube_status === 'esgotado')
    throw badRequest(`O tubo ${tube_id} está marcado como esgotado: não resta nada.`, 'used_up')
  if (tube_status === 'enviado')
    throw badRequest(`O tubo ${tube_id} consta como enviado. Registre a devolução antes.`, 'sent_out')
}

/** An amount in mg says nothing about a tube that is measured in μL alone. One of unknown amount takes either. */
export function fitsTube(tube: Aliquot, { measure }: Amount): boolean {
  return tube[`remaining_${measure}`] !== null || knownAmounts(tube).length === 0
}

/** Refuses, with what is left, an amount that the tube does not hold. */
export function requireEnough(tube: Aliquot, amount: Amount): void {
  const left = tube[`remaining_${amount.measure}`]
  const rest = `Restam ${describeRemaining(tube)} no tubo ${tube.tube_id}`
  if (!fitsTube(tube, amount))
    throw badRequest(
      `${rest}: informe a quantidade nessa unidade, e não ${formatAmount(amount)}.`,
      'other_unit',
    )
  if (left !== null && amount.value > left)
    throw badRequest(`${rest}: não é possível tirar ${formatAmount(amount)}.`, 'overdraft')
}

function changesIn(tube: Aliquot, { take, add }: NewEvent) {
  const changes: { change_ul?: number; change_mg?: number } = {}
  if (take && take !== 'all') requireEnough(tube, take)
  for (const [sign, amounts] of [
    [-1, take === 'all' ? knownAmounts(tube) : [take ?? []].flat()],
    [1, [add ?? []].flat()],
  ] as const)
    for (const { measure, value } of amounts)
      changes[`change_${measure}`] = rounded((changes[`change_${measure}`] ?? 0) + sign * value)
  return changes
}

/** Adds events in order, to the writer's change set. Who may do so, and whether the tube is at hand, is for the caller to check. */
export async function addTubeEvents(writer: Writer, events: readonly NewEvent[]): Promise<void> {
  const tubes = await findTubes(
    writer.db,
    events.map(({ tube }) => tube.id),
  )
  const added: Change[] = []
  const edits = new Map<string, LooseValues>()
  for (const event of events) {
    const { tube: named, take, add, thawed, set, ...values } = event
    const tube = tubes.get(named.id)
    if (!tube) throw notFound(`Alíquota ${named.id} não encontrada`)
    const changes = changesIn(tube, event)
    const opened = Boolean(take) && take !== 'all' && event.kind !== 'correction'
    const thaws = (thawed ?? (event.kind === 'thaw' || (opened && isFrozen(tube)))) ? 1 : null
    const place = placeOf(tube)
    tube.change_ul = (tube.change_ul ?? 0) + (changes.change_ul ?? 0)
    tube.change_mg = (tube.change_mg ?? 0) + (changes.change_mg ?? 0)
    const edit = {
      ...set,
      ...((changes.change_ul || changes.change_mg) && followAmount({ ...tube, ...set })),
    }
    Object.assign(tube, edit)
    added.push({
      entity: 'tube_event',
      values: {
        ...values,
        ...changes,
        sample_id: tube.sample_id,
        aliquot_id: tube.id,
        event_date: event.event_date ?? today(),
        thaws: event.thaws ?? thaws,
        from_place: placeOf(tube) ? null : place,
      },
    })
    Object.assign(tube, remainingOf(tube))
    edits.set(tube.uuid, { ...edits.get(tube.uuid), ...edit })
  }
  await applyChanges(writer, added)
  await applyChanges(
    writer,
    Array.from(edits, ([uuid, values]) => ({ entity: 'aliquot', uuid, values })),
  )
}
