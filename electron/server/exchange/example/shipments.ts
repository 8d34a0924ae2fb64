import { today } from '../../../domain/parse/date.ts'
import { newRequestSchema } from '../../../domain/shipments/requests.ts'
import { newShipmentSchema } from '../../../domain/shipments/schemas.ts'
import { toUser, type UserRow } from '../../people/users/users.ts'
import { createShipment } from '../../specimens/shipments/actions.ts'
import { itemsOf } from '../../specimens/shipments/read.ts'
import { makeRequest } from '../../specimens/shipments/requests.ts'
import { takeBack } from '../../specimens/shipments/returns.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { liveSamples } from '../../store/visibility/find.ts'

export function daysAgo(days: number): string {
  return new Date(Date.parse(today()) - days * 86_400_000).toISOString().slice(0, 10)
}

function asActor(user: UserRow): Actor {
  return { ...toUser(user), sessionId: 0, ownerIds: [user.id] }
}

export function lendable({ db }: Writer, ownerId: number) {
  return liveSamples(db)
    .innerJoin('aliquots', 'aliquots.sample_id', 'samples.id')
    .select(['aliquots.id', 'aliquots.sample_id'])
    .where('owner_id', '=', ownerId)
    .where('remaining_ul', '>=', 100)
    .where('sent_date', 'is', null)
    .where('samples.event_date', '<', daysAgo(120))
    .orderBy('aliquots.id', 'desc')
}

/** A late loan that is partly back, a transfer abroad that waits for its check, and a request to answer. All fictitious. */
export async function seedShipments(writer: Writer, owner: UserRow, partner: UserRow): Promise<void> {
  const actor = asActor(owner)
  const tubes = await lendable(writer, owner.id).limit(12).execute()
  const ship = (given: object) =>
    createShipment(writer, actor, newShipmentSchema.parse({ ...given, remember: true }))
  const loan = await ship({
    kind: 'loan',
    recipient: 'Laboratório Fictício de Virologia',
    address: 'Rua do Exemplo, 100, Belém, PA',
    carrier: 'Transportadora Fictícia',
    tracking_code: 'EXEMPLO-0001',
    sent_date: daysAgo(90),
    return_due_date: daysAgo(10),
    tubes: tubes
      .slice(0, 4)
      .map(({ id }, index) => ({ id, checked: true, amount: index < 2 ? '50 μL' : null })),
    send: true,
  })
  const back = (await itemsOf(writer.db, loan)).slice(0, 1)
  await takeBack(writer, actor, {
    returned_date: daysAgo(20),
    items: back.map(({ uuid }) => ({ uuid, amount: '20 μL', condition: 'intact' })),
  })
  await ship({
    kind: 'transfer',
    recipient: 'Instituto Fictício do Exterior',
    address: 'Calle del Ejemplo 1, Montevideo',
    country: 'Uruguai',
    dry_ice_kg: '2,5',
    un3373: true,
    tubes: tubes.slice(4, 8).map(({ id }) => ({ id })),
  })
  const request = newRequestSchema.parse({
    records: tubes.slice(8).map(({ sample_id }) => sample_id),
    kind: 'loan',
    recipient: partner.name,
    purpose: 'Triagem de coronavírus (solicitação fictícia).',
    amount: '50 μL',
  })
  await makeRequest({ ...writer, userId: partner.id }, asActor(partner), request)
}
