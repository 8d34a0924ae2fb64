import { type Author, writeAs, type Writer } from '../../store/changes/writer.ts'
import { conflict, invalid } from '../../platform/http/errors.ts'
import { deliver } from '../inbox/deliver.ts'
import { refreshRecords } from '../../store/list/refresh.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { requireUser, type UserRow } from '../users/users.ts'

const BATCH = 2000
const HISTORY_COLUMNS = [
  'entity',
  'entity_id',
  'host_id',
  'action',
  'user_id',
  'workstation',
  'at',
  'before',
  'after',
]

interface Transfer {
  from: number
  to: number
  author: Author
}

async function moveBatch(w: Writer, from: UserRow, to: UserRow): Promise<number> {
  const moved = await w.db
    .updateTable('hosts')
    .set({ owner_id: to.id })
    .where('id', 'in', w.db.selectFrom('hosts').select('id').where('owner_id', '=', from.id).limit(BATCH))
    .returning(['id', 'is_draft'])
    .execute()
  const finished = moved.filter((host) => !host.is_draft).map((host) => host.id)
  if (finished.length > 0) {
    const owners = [from, to].map(({ name }) => JSON.stringify({ owner: name }))
    await w.insertMany(
      'history',
      HISTORY_COLUMNS,
      finished.map((id) => ['host', id, id, 'transfer', w.userId, w.workstation, w.now, ...owners]),
    )
    await refreshRecords(w, finished)
  }
  return moved.length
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
