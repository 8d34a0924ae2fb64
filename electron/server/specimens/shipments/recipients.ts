import type { Address, Recipient } from '../../../domain/shipments/schemas.ts'
import { fold } from '../../../domain/text.ts'
import { notFound } from '../../platform/http/errors.ts'
import { allLaboratories } from '../../reference/laboratories/directory.ts'
import { applyChanges, deleteEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'

function addressBook(db: Db, actor: Actor) {
  return db
    .selectFrom('recipients')
    .select(['uuid', 'recipient', 'contact', 'address', 'country'])
    .where('created_by_id', 'in', actor.ownerIds)
    .orderBy('id')
    .execute()
}

/** An entry of the book stands in for the laboratory of its name, since it has the street too. */
export async function listRecipients(db: Db, actor: Actor): Promise<Recipient[]> {
  const laboratories = (await allLaboratories(db)).map((laboratory) => ({
    uuid: null,
    recipient: laboratory.laboratorio ?? '',
    contact: [laboratory.contato1, laboratory.contato2].filter(Boolean).join(' · ') || null,
    address: [laboratory.municipality, laboratory.state_province].filter(Boolean).join(', ') || null,
    country: null,
  }))
  const all = [...laboratories, ...(await addressBook(db, actor))]
  return [...new Map(all.map((each) => [fold(each.recipient), each])).values()].sort((a, b) =>
    a.recipient.localeCompare(b.recipient, 'pt-BR'),
  )
}

export async function rememberRecipient(writer: Writer, actor: Actor, given: Address): Promise<void> {
  const { recipient, contact, address, country } = given
  const known = (await addressBook(writer.db, actor)).findLast(
    (each) => fold(each.recipient) === fold(recipient),
  )
  await applyChanges(writer, [
    { entity: 'recipient', uuid: known?.uuid, values: { recipient, contact, address, country } },
  ])
}

export async function forgetRecipient(writer: Writer, actor: Actor, uuid: string): Promise<void> {
  if (!(await addressBook(writer.db, actor)).some((each) => each.uuid === uuid))
    throw notFound('Destinatário não encontrado na agenda.')
  await deleteEntity(writer, 'recipient', { uuid })
}
