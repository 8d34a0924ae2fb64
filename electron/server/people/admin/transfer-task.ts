import { type Author, writeAs, type Writer } from '../../store/changes/writer.ts'
import { conflict, invalid } from '../../platform/http/errors.ts'
import { deliver } from '../../store/inbox/deliver.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { requireUser, type UserRow } from '../users/users.ts'
import { handOverRuns } from './transfer-runs.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import { readValuesJson, recordEvent } from '../../store/changes/history.ts'
import { slices } from '../../store/rows/look-up.ts'
import { handOverDuties } from './transfer-duties.ts'

const BATCH = 2000

interface Transfer {
  from: number
  to: number
  author: Author
}

function handOver(writer: Writer, hosts: readonly { uuid: string }[], from: UserRow, to: UserRow) {
  const event = { action: 'transfer', before: { owner: from.name }, after: { owner: to.name } }
  return applyChanges(
    writer,
    hosts.map(({ uuid }) => ({ entity: 'host', uuid, values: { owner_id: to.uuid }, event })),
  )
}

async function moveBatch(writer: Writer, from: UserRow, to: UserRow): Promise<number> {
  const hosts = await writer.db
    .selectFrom('hosts')
    .select('uuid')
    .where('owner_id', '=', from.id)
    .limit(BATCH)
    .execute()
  return (await handOver(writer, hosts, from, to)).length
}

/** A question about a record goes with the record, unless it was already answered. */
async function moveOpenRequests(writer: Writer, from: UserRow, to: UserRow): Promise<void> {
  await writer.db
    .updateTable('inbox_messages')
    .set({ user_id: to.id, read_at: null })
    .where('user_id', '=', from.id)
    .where('kind', '=', 'info-request')
    .where(
      'id',
      'not in',
      writer.db.selectFrom('inbox_messages').select('answers_id').where('answers_id', 'is not', null),
    )
    .execute()
}

/** The hosts' own events hold names, which two people may share. This one tells an undo the two accounts. */
async function announce(writer: Writer, from: UserRow, to: UserRow, hosts: number): Promise<void> {
  await recordEvent(writer, {
    entity: 'user',
    entity_id: from.id,
    action: 'transfer',
    after: { to_id: to.id },
  })
  await deliver(writer, {
    userId: to.id,
    kind: 'notice',
    subject: 'Registros transferidos para você',
    body: `Os registros de ${from.name} agora são de sua responsabilidade. Hospedeiros transferidos: ${hosts.toLocaleString('pt-BR')}.`,
    link: '/registros',
  })
}

/** Someone who works only at the bench has assays and runs to hand over, and no host. */
async function finish(writer: Writer, from: UserRow, to: UserRow, hosts: number): Promise<void> {
  await handOverRuns(writer, from.id, to.id)
  await handOverDuties(writer, from.id, to.id)
  const movedAnything = writer.changeSet.id !== undefined
  if (movedAnything) await announce(writer, from, to, hosts)
}

/** Gives back the hosts that a transfer moved, and no others, by a new transfer. Those passed on since are kept. */
export async function undoTransfer(writer: Writer, setId: number) {
  const events = writer.db.selectFrom('history').where('change_set_id', '=', setId)
  const people = await events
    .select(['entity_id', 'after'])
    .where('entity', '=', 'user')
    .executeTakeFirstOrThrow()
  const from = await requireUser(writer.db, Number(readValuesJson(people.after).to_id))
  const to = await requireUser(writer.db, people.entity_id)
  if (!to.is_active)
    throw conflict(
      `A conta de ${to.name} está desativada. Reative-a antes de devolver os registros.`,
      'inactive',
    )

  Object.assign(writer.changeSet, { kind: 'transfer', undoes_id: setId })
  const hosts = await writer.db
    .selectFrom('hosts')
    .select(['uuid', 'owner_id', 'catalog_number'])
    .where('id', 'in', events.select('entity_id').where('entity', '=', 'host'))
    .execute()
  const { back = [], gone = [] } = Object.groupBy(hosts, ({ owner_id }) =>
    owner_id === from.id ? 'back' : 'gone',
  )
  for (const batch of slices(back, BATCH)) await handOver(writer, batch, from, to)
  if (back.length > 0 || hosts.length === 0) await finish(writer, from, to, back.length)
  const reason = 'Foi transferido de novo depois.'
  return { kept: gone.map((host) => ({ entity: 'host', record: String(host.catalog_number), reason })) }
}

/** Moves hosts, and with them their samples, aliquots and diagnoses, in one transaction. */
export default function transferRecords(env: TaskEnv, input: Transfer): Promise<{ hosts: number }> {
  return writeAs(env, input.author, async (writer) => {
    const from = await requireUser(writer.db, input.from)
    const to = await requireUser(writer.db, input.to)
    if (from.id === to.id) throw invalid({ to: ['Escolha outra pessoa para receber os registros.'] })
    if (!to.is_active) throw invalid({ to: ['Uma conta desativada não pode receber registros.'] })

    writer.changeSet.kind = 'transfer'
    let hosts = 0
    for (let moved = BATCH; moved === BATCH; hosts += moved) {
      if (env.cancelled()) throw conflict('A transferência foi interrompida. Nada foi alterado.', 'cancelled')
      moved = await moveBatch(writer, from, to)
    }
    if (hosts > 0) await moveOpenRequests(writer, from, to)
    await finish(writer, from, to, hosts)
    return { hosts }
  })
}
