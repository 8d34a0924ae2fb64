import { hasLeft, stateOf } from '../../../domain/shipments/rules.ts'
import { CONDITIONS, type Item, type Returns } from '../../../domain/shipments/schemas.ts'
import { type Amount, formatAmount, knownAmounts, rounded } from '../../../domain/tubes/amounts.ts'
import { standing } from '../../../domain/tubes/events.ts'
import { isOut } from '../../../domain/tubes/whereabouts.ts'
import { badRequest, notFound } from '../../platform/http/errors.ts'
import { applyChanges, updateEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { listOf } from '../../store/rows/look-up.ts'
import { eventsOfTubes, type TubeEvent } from '../../store/rows/tube-events.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'
import { addTubeEvents, type NewEvent, requireOwnTubes } from '../tubes/events.ts'
import { readAmount, readDay, requireAfterDispatch } from './input.ts'
import { itemChange } from './prepare.ts'
import { itemsOf, itemsWithShipments, presentItems } from './read.ts'
import { isWhollyAway, type Packed, takenBy, withTubes } from './send.ts'
import { adoptLooseDispatches, mirrorOnTubes, UNNAMED_RECIPIENT, withLooseDispatch } from './sent-fields.ts'

type Returned = Returns['items'][number]

async function ownTubes(db: Db, actor: Actor, column: 'id' | 'uuid', keys: readonly (string | number)[]) {
  if (keys.length === 0) return []
  const rows = await allTubes(db)
    .select(['aliquots.id', 'owner_id'])
    .where(`aliquots.${column}`, 'in', listOf(db, keys))
    .execute()
  const own = rows.filter(({ owner_id }) => actor.ownerIds.includes(owner_id))
  return requireOwnTubes(
    db,
    actor,
    own.map(({ id }) => Number(id)),
  )
}

/** A dispatch that is only in a tube's fields goes by the tube's UUID, which `takeBack` accepts. */
export async function listAway(db: Db, actor: Actor, tubeIds: readonly number[]): Promise<Item[]> {
  const tubes = await ownTubes(db, actor, 'id', tubeIds)
  const items = await itemsWithShipments(db)
    .where('aliquots.id', 'in', listOf(db, [0, ...tubes.map(({ id }) => id)]))
    .where('item.returned_date', 'is', null)
    .execute()
  const loose = (await withLooseDispatch(db, tubes.filter(isOut))).map((tube) => ({
    uuid: tube.uuid,
    tube_id: tube.id,
    whole: Number(tube.tube_status === 'enviado'),
    amount: tube.sent_amount,
    shipment_code: '',
    recipient: tube.sent_to ?? UNNAMED_RECIPIENT,
  }))
  return presentItems(db, actor, [...loose, ...items.filter(hasLeft)])
}

function requireWithin(amount: Amount, limits: readonly Amount[], code: string | null): Amount {
  const limit = limits.find(({ measure }) => measure === amount.measure)
  if (limit && amount.value <= limit.value) return limit
  const left = limits.map(formatAmount).join(' e ')
  throw badRequest(
    `Do tubo ${code} saíram ${left}: não podem voltar ${formatAmount(amount)}.`,
    'more_than_sent',
  )
}

/** Whether a part that was lent earlier came back while the tube itself was away. */
function wasRefilled({ item }: Packed, events: readonly TubeEvent[] = []): boolean {
  const life = standing(events)
  const left = life.findLastIndex(({ kind, part_of }) => kind === 'loan' && part_of === item.shipment_uuid)
  const since = left < 0 ? [] : life.slice(left)
  return since.some(({ kind, change_ul, change_mg }) => kind === 'return' && (change_ul || change_mg))
}

/** What a return does to the amount. No more comes back than was subtracted. */
function amountsOf(
  { item, tube }: Packed,
  { amount: typed, condition }: Returned,
  refilled: boolean,
): Pick<NewEvent, 'add' | 'take'> {
  const taken = takenBy(item)
  const amount = typed === null ? null : readAmount(typed, tube.tube_id)
  if (condition === 'empty' && amount?.value)
    throw badRequest(`O tubo ${tube.tube_id} não pode voltar vazio e com ${typed}.`, 'bad_amount')
  if (condition === 'empty') return item.whole && !refilled ? { take: 'all' } : {}
  if (taken.length > 0) {
    const replaced = amount && requireWithin(amount, taken, tube.tube_id)
    return { add: taken.map((each) => (amount && each === replaced ? amount : each)) }
  }
  // Nothing was subtracted when it left, so a whole tube loses now what it came back without.
  if (!item.whole || !amount || knownAmounts(tube).length === 0) return {}
  const held = requireWithin(amount, knownAmounts(tube), tube.tube_id)
  return { take: { ...amount, value: rounded(held.value - amount.value) } }
}

/** A tube that comes back with 0 μL is empty, whatever its condition is said to be. */
function isBackEmpty(
  { tube }: Packed,
  { amount, condition }: Returned,
  { add }: Pick<NewEvent, 'add'>,
): boolean {
  if (condition === 'empty') return true
  if (amount === null || readAmount(amount, tube.tube_id).value > 0) return false
  return [...knownAmounts(tube), add ?? []].flat().every(({ value }) => value === 0)
}

function returnOf(packed: Packed, returned: Returned, day: string, refilled: boolean): NewEvent {
  const { item, tube } = packed
  const amounts = amountsOf(packed, returned, refilled)
  const tube_status = isBackEmpty(packed, returned, amounts) && !refilled ? 'esgotado' : 'armazenado'
  return {
    ...amounts,
    tube,
    kind: 'return',
    event_date: day,
    part_of: item.shipment_uuid,
    thawed: Boolean(item.whole) && returned.condition === 'thawed',
    amount_text: amounts.add || amounts.take ? null : returned.amount,
    notes: `Condição: ${CONDITIONS[returned.condition].toLowerCase()}`,
    ...(isWhollyAway(packed) && { set: { tube_status } }),
  }
}

export async function takeBack(writer: Writer, actor: Actor, returns: Returns): Promise<Item[]> {
  const { db } = writer
  writer.changeSet.kind = 'tubes'
  const day = await readDay(db, 'returned_date', returns.returned_date)
  const loose = await ownTubes(
    db,
    actor,
    'uuid',
    returns.items.map(({ uuid }) => uuid),
  )
  const adopted = await adoptLooseDispatches(writer, loose)
  const given = new Map(returns.items.map((each) => [adopted.get(each.uuid) ?? each.uuid, each]))
  if (given.size < returns.items.length) throw badRequest('Um tubo aparece mais de uma vez na devolução.')
  const read = () =>
    itemsWithShipments(db)
      .where('item.uuid', 'in', listOf(db, [...given.keys()]))
      .execute()
  const items = await read()
  if (items.length < given.size) throw notFound('Um dos tubos já não consta em nenhuma remessa.')
  const packed = await withTubes(writer, actor, items)
  for (const [index, item] of items.entries()) {
    if (!hasLeft(item) || item.returned_date)
      throw badRequest(`O tubo ${packed[index]?.tube.tube_id} não tem envio em aberto.`, 'not_sent')
    requireAfterDispatch('returned_date', day, item.sent_date)
  }
  const pairs = packed.map((each) => [each, given.get(each.item.uuid) as Returned] as const)
  const lives = await eventsOfTubes(
    db,
    items.map(({ tube_id }) => tube_id),
  )
  await addTubeEvents(
    writer,
    pairs.map(([each, returned]) =>
      returnOf(each, returned, day, wasRefilled(each, lives.get(each.tube.id))),
    ),
  )
  const changes = pairs.map(([{ item }, { amount, condition }]) => {
    const returned_amount = amount ?? (condition === 'empty' ? null : item.amount)
    return itemChange(item, { returned_date: day, returned_amount, condition })
  })
  await applyChanges(writer, changes)
  for (const [uuid, state] of new Map(items.map((item) => [item.shipment_uuid, item.state]))) {
    const next = state === 'closed' ? state : stateOf(true, await itemsOf(db, { uuid }))
    await updateEntity(writer, 'shipment', { uuid }, { state: next })
  }
  await mirrorOnTubes(
    writer,
    packed.map(({ tube }) => tube),
  )
  return presentItems(db, actor, await read())
}
