import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { balanceOf, formatAmount, isEmpty, remainingOf, rounded } from '../../../domain/tubes/amounts.ts'
import { NOWHERE, USED_UP } from '../../../domain/tubes/events.ts'
import type { ActionOf, TubeAction } from '../../../domain/tubes/schemas.ts'
import { isOut } from '../../../domain/tubes/whereabouts.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import { disposalReversals } from '../../store/changes/implied-events.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { listOf } from '../../store/rows/look-up.ts'
import { deriveTubes } from './derive.ts'
import { addTubeEvents, type Aliquot, type NewEvent, requireAtHand } from './events.ts'
import { boxesOf, keepEmptied, placesFor } from './placing.ts'
import { readOccasion, requireAmount, takings } from './taking.ts'

/** Sending and returning are the shipments' to do. */
export type LocalAction = Exclude<TubeAction, { action: 'send' | 'return' }>

async function setFields(writer: Writer, tubes: readonly Aliquot[], values: (index: number) => LooseValues) {
  await applyChanges(
    writer,
    tubes.map(({ uuid }, index) => ({ entity: 'aliquot', uuid, values: values(index) })),
  )
}

/** Adds or takes the difference between what the tube was thought to hold and what it does. */
async function correct(
  writer: Writer,
  tubes: readonly Aliquot[],
  action: ActionOf<'correct'>,
): Promise<void> {
  const found = requireAmount(action.amount)
  const { measure } = found
  const occasion = await readOccasion(writer.db, tubes, action)
  const events = tubes.map((tube): NewEvent => {
    const balance = balanceOf(tube, measure)
    // Only a tube that ran out by its events can be found to hold more.
    if (tube.tube_status === 'enviado' || balance) requireAtHand(tube)
    if (balance === null)
      throw badRequest(
        `O tubo ${tube.tube_id} não tem quantidade inicial nessa unidade, e não há o que corrigir para ${formatAmount(found)}. Informe a quantidade inicial na alíquota.`,
        'unknown_amount',
      )
    const value = rounded(Math.abs(found.value - balance))
    return {
      tube,
      kind: 'correction',
      ...occasion,
      [found.value < balance ? 'take' : 'add']: { value, measure },
    }
  })
  await addTubeEvents(writer, events)
}

/** The change of state takes back the disposal, and with it what the tube held. One that was written off while away is away again. */
async function reinstate(writer: Writer, all: readonly Aliquot[]): Promise<void> {
  const tubes = all.filter(({ tube_status }) => tube_status === 'esgotado')
  const discarded = await disposalReversals(
    writer.db,
    tubes.map(({ id }) => id),
  )
  const ranOut = tubes.find(
    (tube) => !discarded.has(tube.id) && isEmpty(remainingOf({ ...tube, tube_status: null })),
  )
  if (ranOut)
    throw badRequest(
      `Não resta nada no tubo ${ranOut.tube_id}. Se ainda há material, use Corrigir quantidade.`,
      'used_up',
    )
  const lent = await writer.db
    .selectFrom('shipment_items as item')
    .innerJoin('shipments', 'shipments.uuid', 'item.shipment_uuid')
    .select('aliquot_uuid')
    .where('aliquot_uuid', 'in', listOf(writer.db, ['', ...tubes.map(({ uuid }) => uuid)]))
    .where('item.whole', '=', 1)
    .where('item.returned_date', 'is', null)
    .where('state', 'not in', ['prepared', 'checked'])
    .execute()
  const shipped = new Set(lent.map(({ aliquot_uuid }) => aliquot_uuid))
  const away = tubes.map((tube) => shipped.has(tube.uuid) && isOut(tube))
  await setFields(writer, tubes, (index) => ({ tube_status: away[index] ? 'enviado' : 'armazenado' }))
}

async function changeTubes(
  writer: Writer,
  tubes: readonly Aliquot[],
  action: Exclude<LocalAction, { action: 'derive' }>,
): Promise<void> {
  switch (action.action) {
    case 'place': {
      tubes.forEach(requireAtHand)
      const places = await placesFor(writer, action, tubes.length, tubes)
      return setFields(writer, tubes, (index) => places[index] ?? {})
    }
    case 'take-out':
      return setFields(writer, tubes, () => NOWHERE)
    case 'withdraw':
      return addTubeEvents(writer, await takings(writer.db, tubes, action))
    case 'thaw': {
      tubes.forEach(requireAtHand)
      const occasion = await readOccasion(writer.db, tubes, action)
      return addTubeEvents(
        writer,
        tubes.map((tube) => ({ tube, kind: 'thaw', ...occasion })),
      )
    }
    case 'correct':
      return correct(writer, tubes, action)
    case 'use-up': {
      const occasion = await readOccasion(writer.db, tubes, action)
      const left = tubes.filter(({ tube_status }) => tube_status !== 'esgotado')
      return addTubeEvents(
        writer,
        left.map((tube) => ({ tube, kind: 'disposal', ...occasion, take: 'all', set: USED_UP })),
      )
    }
    case 'reinstate':
      return reinstate(writer, tubes)
  }
}

/** Does one thing to all the tubes, or refuses. Returns the ids of the tubes that it made. */
export async function applyAction(
  writer: Writer,
  tubes: readonly Aliquot[],
  action: LocalAction,
): Promise<number[]> {
  writer.changeSet.kind = 'tubes'
  const boxes = await boxesOf(writer.db, tubes)
  const derived = action.action === 'derive' ? await deriveTubes(writer, tubes, action) : []
  if (action.action !== 'derive') await changeTubes(writer, tubes, action)
  await keepEmptied(writer, boxes)
  return derived
}
