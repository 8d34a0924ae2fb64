/* A request lists samples, not owners: whoever owns one now answers for it, and is named only by answering. */
import { sql } from 'kysely'
import { counted } from '../../../domain/counts.ts'
import type { PageQuery } from '../../../domain/page.ts'
import {
  type NewRequest,
  type RequestAnswer,
  REQUESTS_LINK,
  type SampleRequest,
} from '../../../domain/shipments/requests.ts'
import { deliver, recipientFor } from '../../store/inbox/deliver.ts'
import { badRequest, notFound } from '../../platform/http/errors.ts'
import { offsetOf } from '../../platform/http/paging.ts'
import { applyChanges, insertEntity } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { listOf } from '../../store/rows/look-up.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import { type Db, liveSamples } from '../../store/visibility/find.ts'
import { countOf } from '../deposit/requests.ts'
import { requireOwnTubes } from '../tubes/events.ts'
import { addTubes, insertShipment, senderOf } from './prepare.ts'

function askedSamples(db: Db) {
  return db
    .selectFrom('requested_samples as asked')
    .innerJoin('samples', 'samples.uuid', 'asked.sample_uuid')
    .innerJoin('hosts', 'hosts.id', 'samples.host_id')
}

function visibleTo(db: Db, actor: Actor) {
  const owned = askedSamples(db)
    .select(
      sql<number>`max(case when owner_id in (${sql.join(actor.ownerIds)}) then 1 else 0 end)`.as('owned'),
    )
    .where(sql<boolean>`asked.request_uuid = request.uuid`)
  return db
    .selectFrom('sample_requests as request')
    .innerJoin('users', 'users.id', 'request.created_by_id')
    .where((eb) => eb.or([eb('users.id', '=', actor.id), eb(owned, '=', 1)]))
}

async function present(db: Db, actor: Actor, query: ReturnType<typeof visibleTo>): Promise<SampleRequest[]> {
  const requests = await query
    .selectAll('request')
    .select(['users.name', 'users.institution', 'users.email'])
    .orderBy('request.id', 'desc')
    .execute()
  const samples = await askedSamples(db)
    .selectAll('asked')
    .select(['samples.id as record_id', 'material_sample_id', 'scientific_name', 'owner_id'])
    .leftJoin('shipments', 'shipments.uuid', 'asked.shipment_uuid')
    .select('shipments.uuid as shipment')
    .where('request_uuid', 'in', listOf(db, ['', ...requests.map(({ uuid }) => uuid)]))
    .orderBy('asked.id')
    .execute()
  const byRequest = Map.groupBy(samples, (sample) => sample.request_uuid)
  return requests.map(({ uuid, created_at, kind, recipient, purpose, amount, ...request }) => {
    const is_mine = request.created_by_id === actor.id
    const seen = (byRequest.get(uuid) ?? []).filter(({ owner_id }) => is_mine || owns(actor, owner_id))
    return {
      ...{ uuid, created_at, kind, recipient, purpose, amount, is_mine },
      address: request.address,
      country: request.country,
      requester: `${senderOf(request)}, ${request.email}`,
      samples: seen.map(({ record_id, scientific_name, decision, answered_by, answer, ...sample }) => ({
        ...{ record_id, scientific_name, decision, answered_by, answer },
        code: sample.material_sample_id ?? '',
        is_owner: owns(actor, sample.owner_id),
        shipment: owns(actor, sample.owner_id) ? sample.shipment : null,
      })),
    }
  })
}

export async function listRequests(db: Db, actor: Actor, page: PageQuery) {
  const all = visibleTo(db, actor)
  return {
    results: await present(db, actor, all.limit(page.page_size).offset(offsetOf(page))),
    count: await countOf(all),
  }
}

export async function makeRequest(writer: Writer, actor: Actor, { records, ...values }: NewRequest) {
  const { db } = writer
  const found = await liveSamples(db)
    .select(['samples.uuid', 'owner_id'])
    .where('samples.id', 'in', listOf(db, records))
    .orderBy('samples.id')
    .execute()
  if (found.length < new Set(records).size) throw notFound('Uma das amostras não existe mais.')
  const samples = found.filter(({ owner_id }) => !owns(actor, owner_id))
  if (samples.length === 0)
    throw badRequest(
      'Estas amostras são suas ou do seu grupo. Para enviá-las, crie uma remessa.',
      'own_samples',
    )
  const { uuid } = await insertEntity(writer, 'sample_request', values)
  await applyChanges(
    writer,
    samples.map((sample): Change => ({
      entity: 'requested_sample',
      values: { request_uuid: uuid, sample_uuid: sample.uuid, decision: 'pending' },
    })),
  )
  for (const [ownerId, theirs] of Map.groupBy(samples, ({ owner_id }) => owner_id))
    await deliver(writer, {
      userId: await recipientFor(db, ownerId),
      kind: 'notice',
      subject: `Solicitação de ${counted(theirs.length, 'amostra')}`,
      body: `De ${senderOf(actor)}, ${actor.email}:\n\n${values.purpose}\n\nO seu nome só aparece para essa pessoa depois que você responder.`,
      link: REQUESTS_LINK,
    })
  return (await present(db, actor, visibleTo(db, actor).where('request.uuid', '=', uuid)))[0]
}

export async function answerRequest(
  writer: Writer,
  actor: Actor,
  uuid: string,
  { tubes, answer }: RequestAnswer,
) {
  const { db } = writer
  const request = await visibleTo(db, actor)
    .selectAll('request')
    .where('request.uuid', '=', uuid)
    .executeTakeFirst()
  const all = await askedSamples(db)
    .select(['asked.uuid', 'samples.id', 'decision', 'owner_id'])
    .where('request_uuid', '=', uuid)
    .execute()
  const own = all.filter(({ owner_id }) => owns(actor, owner_id))
  if (!request || own.length === 0) throw notFound('Solicitação não encontrada entre as das suas amostras.')
  const pending = own.filter(({ decision }) => decision === 'pending')
  if (pending.length === 0) throw badRequest('Esta solicitação já foi respondida.', 'already_answered')

  const chosen = await requireOwnTubes(
    db,
    actor,
    tubes.map(({ id }) => id),
  )
  const asked = new Set(pending.map(({ id }) => id))
  const stray = chosen.find(({ sample_id }) => !asked.has(sample_id))
  if (stray) throw badRequest(`O tubo ${stray.tube_id} não é de uma amostra solicitada.`, 'not_requested')
  const { kind, recipient, contact, address, country, purpose: notes } = request
  const sender = senderOf(actor)
  const shipment =
    chosen.length > 0
      ? await insertShipment(writer, { kind, recipient, contact, address, country, notes, sender })
      : null
  if (shipment) await addTubes(writer, actor, shipment, tubes)

  const approved = new Set(chosen.map(({ sample_id }) => sample_id))
  await applyChanges(
    writer,
    pending.map((sample): Change => ({
      entity: 'requested_sample',
      uuid: sample.uuid,
      values: {
        answer,
        answered_by: sender,
        decision: approved.has(sample.id) ? 'approved' : 'refused',
        shipment_uuid: approved.has(sample.id) ? shipment?.uuid : null,
      },
    })),
  )
  const outcome = `${sender} aprovou ${approved.size} de ${counted(pending.length, 'amostra')}.`
  await deliver(writer, {
    userId: Number(request.created_by_id),
    kind: 'notice',
    subject: 'Resposta à sua solicitação de amostras',
    body: answer ? `${outcome}\n\n${answer}` : outcome,
    link: REQUESTS_LINK,
  })
  return { shipment: shipment?.uuid ?? null }
}
