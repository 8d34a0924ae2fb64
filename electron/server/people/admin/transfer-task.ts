import { type Author, writeAs, type Writer } from '../../store/changes/writer.ts'
import { conflict, invalid } from '../../platform/http/errors.ts'
import { deliver } from '../inbox/deliver.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { requireUser, type UserRow } from '../users/users.ts'
import { applyChanges } from '../../store/changes/apply.ts'

const BATCH = 2000

interface Transfer {
  from: number
  to: number
  author: Author
}

async function moveBatch(w: Writer, from: UserRow, to: UserRow): Promise<number> {
  const hosts = await w.db
    .selectFrom('hosts')
    .select('uuid')
    .where('owner_id', '=', from.id)
    .limit(BATCH)
    .execute()
  const event = { action: 'transfer', before: { owner: from.name }, after: { owner: to.name } }
  await applyChanges(
    w,
    hosts.map(({ uuid }) => ({ entity: 'host', uuid, values: { owner_id: to.uuid }, event })),
  )
  return hosts.length
}

/** A question about a record goes with the record, unless it was already answered. */
async function moveOpenRequests(w: Writer, from: UserRow, to: UserRow): Promise<void> {
  await w.db
    .updateTable('inbox_messages')
    .set({ user_id: to.id, read_at: null })
    .where('user_id', '=', from.id)
    .where('kind', '=', 'info-request')
    .where(
      'id',
      'not in',
      w.db.selectFrom('inbox_messages').select('answers_id').where('answers_id', 'is not', null),
    )
    .execute()
}

/** Moves hosts, and with them their samples, aliquots and diagnoses, in one transaction. */
export default function transferRecords(env: TaskEnv, input: Transfer): Promise<{ hosts: number }> {
  return writeAs(env, input.author, async (w) => {
    const from = await requireUser(w.db, input.from)
    const to = await requireUser(w.db, input.to)
    if (from.id === to.id) throw invalid({ to: ['Escolha outra pessoa para receber os registros.'] })
    if (!to.is_active) throw invalid({ to: ['Uma conta desativada não pode receber registros.'] })

    w.changeSet.kind = 'transfer'
    let hosts = 0
    for (let moved = BATCH; moved === BATCH; hosts += moved) {
      if (env.cancelled()) throw conflict('A transferência foi interrompida. Nada foi alterado.', 'cancelled')
      moved = await moveBatch(w, from, to)
    }
    if (hosts === 0) return { hosts }
    await moveOpenRequests(w, from, to)
    await deliver(w, {
      userId: to.id,
      kind: 'notice',
      subject: 'Registros transferidos para você',
      body: `Os registros de ${from.name} agora são de sua responsabilidade. Hospedeiros transferidos: ${hosts.toLocaleString('pt-BR')}.`,
      link: '/registros',
    })
    return { hosts }
  })
}
