import { COPY_UNKNOWN, SUMMARY_HEADER } from '../../../domain/sync/schemas.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { writeAs } from '../../store/changes/writer.ts'
import { type Address, refusal } from '../sync/envelope.ts'
import { sendSealed, withParcel } from '../sync/parcel.ts'
import { enrol, findCopyRow, listCopies, revoke } from './copies.ts'

export const mergeRoutes = {
  // Not through `write`, which would store the reply, and so the credential.
  'sync.enrol': async ({ ctx, actor, body, workstation }) => ({
    lab_id: ctx.databaseId,
    ...(await writeAs(ctx, { userId: actor.id, workstation }, (writer) => enrol(writer, actor, body))),
  }),

  'sync.copies': async ({ ctx, actor }) => ({ results: await listCopies(ctx.db.read, actor) }),

  'sync.revoke': ({ actor, params, write }) => write((writer) => revoke(writer, params.uuid, actor)),

  'sync.exchange'({ ctx, request, reply }) {
    async function admit(address: Address, name: string) {
      if (address.lab !== ctx.databaseId) throw refusal(name, 'é de outro laboratório.', 'sync_other_lab')
      if (address.to !== 'lab')
        throw refusal(name, 'é uma resposta do laboratório: abra-o na cópia de campo.', 'sync_direction')
      const copy = await findCopyRow(ctx.db.read, address.copy)
      if (copy) return { key: copy.pair_key, address }
      const advice = 'Se ele foi restaurado, entre de novo na cópia com o laboratório ao alcance.'
      throw refusal(name, `é de uma cópia de campo que este laboratório não conhece. ${advice}`, COPY_UNKNOWN)
    }
    return withParcel(ctx.db, request, admit, async (parcel, { key, address }) => {
      const { packed, summary } = await runTask(ctx, 'syncExchange', { parcel, uuid: address.copy })
      reply.header(SUMMARY_HEADER, encodeURIComponent(JSON.stringify(summary)))
      return sendSealed(ctx.db, reply, { ...address, to: 'copy' }, key, packed)
    })
  },
} satisfies Routes
