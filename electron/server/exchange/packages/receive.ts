/*
 * A tube arrives. One that is new here holds what was sent. One that we had sent away is a return of that shipment.
 * And more of a tube that we already have a part of is added to it, since one label names one tube.
 */
import { isBefore } from '../../../domain/catalogue/warnings.ts'
import type { SentTube } from '../../../domain/packages/files.ts'
import { ARRIVALS, type Receipt } from '../../../domain/packages/schemas.ts'
import { formatDate } from '../../../domain/parse/date.ts'
import type { Condition, Returns } from '../../../domain/shipments/schemas.ts'
import {
  type Amount,
  formatAmount,
  knownAmounts,
  remainingOf,
  rounded,
} from '../../../domain/tubes/amounts.ts'
import { USED_UP } from '../../../domain/tubes/events.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { readDay } from '../../specimens/shipments/input.ts'
import { dispatchesOf } from '../../specimens/shipments/read.ts'
import { takeBack } from '../../specimens/shipments/returns.ts'
import { takenBy } from '../../specimens/shipments/send.ts'
import { addTubeEvents, type Aliquot, type NewEvent, requireOwnTubes } from '../../specimens/tubes/events.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { parsedRowsWhere } from '../../store/rows/look-up.ts'
import { eventsOfTubes } from '../../store/rows/tube-events.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { type Dispatch, type LaterPart, laterParts, wasRecordedByHand } from './later-parts.ts'
import { arrivalsOf, contentOf, type PackageRow } from './read.ts'
import { storeRecords } from './records.ts'
import { storedByUuid } from './tests.ts'

interface Arrived {
  sent: SentTube
  condition: Condition
  notes: string | null
}

const isOpen = ({ returned_date }: Dispatch): boolean => !returned_date

/** Our own tube may come home by way of a third laboratory. Another's may be lent on to one, and stays away. */
function endedBy(tube: Aliquot, all: readonly Dispatch[], named: readonly Dispatch[]): Dispatch[] {
  const open = all.filter(isOpen)
  if (named.some(isOpen) || (named.length > 0 && !tube.origin_lab)) return named.filter(isOpen)
  if (tube.origin_lab) return open.filter(({ whole, kind }) => whole && kind === 'transfer')
  return open.length === 1 ? [...open] : open.filter(({ whole }) => whole)
}

/** Deals what arrived among the dispatches that it ends. None gets back more than it took. */
function dealOut({ sent, condition }: Arrived, dispatches: readonly Dispatch[]) {
  let left: Amount[] = condition === 'empty' ? [] : knownAmounts(remainingOf(sent.values))
  const returns = dispatches.map((item): Returns['items'][number] => {
    const taken = new Map(takenBy(item).map(({ measure, value }) => [measure, value]))
    const short = left.find(({ measure, value }) => value < (taken.get(measure) ?? 0))
    left = left.map(({ measure, value }) => ({
      measure,
      value: Math.max(0, rounded(value - (taken.get(measure) ?? 0))),
    }))
    return { uuid: item.uuid, amount: short ? formatAmount(short) : null, condition }
  })
  return { returns, rest: left.filter(({ value }) => value > 0) }
}

/** What comes on top of the returns. Our own tube gains no more than it lent. */
function topUp({ condition }: Arrived, tube: Aliquot, rest: Amount[]): Partial<NewEvent> {
  if (!tube.origin_lab || condition === 'empty') return {}
  const back =
    tube.tube_status === 'enviado' || (tube.tube_status === 'esgotado' && knownAmounts(tube).length === 0)
  return { add: rest, ...(back && { set: { tube_status: 'armazenado' } }) }
}

async function takeOutOfBin(writer: Writer, tubes: readonly Aliquot[]): Promise<void> {
  const samples = await parsedRowsWhere(
    writer.db,
    'sample',
    'id',
    tubes.map(({ sample_id }) => sample_id),
  )
  const hosts = await parsedRowsWhere(
    writer.db,
    'host',
    'id',
    samples.map(({ host_id }) => Number(host_id)),
  )
  for (const [entity, rows] of [
    ['host', hosts],
    ['sample', samples],
  ] as const)
    await applyChanges(
      writer,
      rows
        .filter(({ deleted_at }) => deleted_at)
        .map(({ uuid }) => ({
          entity,
          uuid: String(uuid),
          values: { deleted_at: null },
          event: { action: 'restore' },
        })),
    )
}

async function admit(
  writer: Writer,
  actor: Actor,
  pack: PackageRow,
  arrived: readonly Arrived[],
  day: string,
) {
  const { db } = writer
  const uuids = arrived.map(({ sent }) => sent.uuid)
  const known = await storedByUuid(db, 'aliquot', uuids)
  await storeRecords(
    writer,
    actor,
    contentOf(pack),
    arrived.map(({ sent }) => sent),
  )
  const stored = await storedByUuid(db, 'aliquot', uuids)
  const tubes = await requireOwnTubes(
    db,
    actor,
    uuids.map((uuid) => Number(stored.get(uuid)?.id)),
  )
  await takeOutOfBin(writer, tubes)
  const dispatches = await dispatchesOf(
    db,
    tubes.map(({ id }) => id),
  )
  const ofTube = Map.groupBy(dispatches, ({ tube_id }) => tube_id)
  const lives = await eventsOfTubes(db, ofTube.keys())
  const later: LaterPart[] = []

  const items: Returns['items'] = []
  const events = arrived.map((each, index): NewEvent => {
    const tube = tubes[index] as Aliquot
    const all = ofTube.get(tube.id) ?? []
    const named = all.filter(({ shipment_uuid }) => each.sent.came_in.includes(shipment_uuid))
    const { returns, rest } = dealOut(each, endedBy(tube, all, named))
    const ended = tube.origin_lab ? [] : named.filter((item) => !isOpen(item))
    if (!wasRecordedByHand(ended, lives.get(tube.id) ?? [], pack.sent_date))
      later.push(...laterParts(ended, rest, each.condition, day))
    items.push(...returns)
    const said = [
      `De ${pack.lab}, na remessa ${pack.code}`,
      `Condição: ${ARRIVALS[each.condition].toLowerCase()}`,
      each.notes,
    ]
    return {
      tube,
      kind: 'receipt',
      event_date: day,
      part_of: pack.shipment_uuid,
      thawed: each.condition === 'thawed' && returns.length === 0,
      notes: said.filter(Boolean).join('. '),
      ...(known.has(tube.uuid)
        ? topUp(each, tube, rest)
        : each.condition === 'empty' && { take: 'all', set: USED_UP }),
    }
  })
  if (items.length > 0) await takeBack(writer, actor, { returned_date: day, items })
  await applyChanges(
    writer,
    later.map(({ change }) => change),
  )
  await addTubeEvents(writer, [...later.map(({ event }) => event), ...events])
}

/** A tube that was missing may still arrive. One that has arrived is left as it is. */
export async function receive(
  writer: Writer,
  actor: Actor,
  pack: PackageRow,
  receipt: Receipt,
): Promise<void> {
  writer.changeSet.kind = 'package'
  const received_date = await readDay(writer.db, 'received_date', receipt.received_date)
  if (pack.sent_date && isBefore(received_date, pack.sent_date))
    throw invalid({
      received_date: [`O recebimento não pode ser anterior ao envio, de ${formatDate(pack.sent_date)}.`],
    })
  if (new Set(receipt.tubes.map(({ uuid }) => uuid)).size < receipt.tubes.length)
    throw badRequest('Um tubo aparece mais de uma vez no recebimento.')
  const listed = new Map(contentOf(pack).tubes.map((tube) => [tube.uuid, tube]))
  const earlier = await arrivalsOf(writer.db, pack)
  const arrived: Arrived[] = []
  const changes = receipt.tubes.flatMap(({ uuid, condition, notes }): Change[] => {
    const [sent, row] = [listed.get(uuid), earlier.get(uuid)]
    if (!sent)
      throw badRequest(`Um dos tubos não consta no pacote da remessa ${pack.code}.`, 'not_in_package')
    if (row && row.condition !== 'missing') return []
    if (condition !== 'missing') arrived.push({ sent, condition, notes })
    const links = { package_uuid: pack.uuid, aliquot_uuid: uuid, code: sent.values.tube_id }
    return [
      { entity: 'package_tube', uuid: row?.uuid, values: { ...links, received_date, condition, notes } },
    ]
  })
  await applyChanges(writer, changes)
  if (arrived.length > 0) await admit(writer, actor, pack, arrived, received_date)
}
