import { countAttempt } from '../../people/session/throttle.ts'
import { deliver, recipientFor } from '../../store/inbox/deliver.ts'
import { findListed } from '../../store/visibility/find.ts'
import type { Routes } from '../../store/calls/routes.ts'

export const requestInfoRoutes = {
  async 'records.requestInfo'({ ctx, actor, body, write }) {
    await countAttempt(
      ctx.db,
      [{ key: `request-info ${actor.uuid}`, attempts: 60, seconds: 3600 }],
      'Muitas solicitações em pouco tempo. Tente novamente mais tarde.',
    )
    return write(async (writer) => {
      const { host, sample } = await findListed(writer.db, { kind: 'sample', id: body.registro_id })
      await deliver(writer, {
        userId: await recipientFor(writer.db, host.owner_id),
        senderId: actor.id,
        kind: 'info-request',
        subject: `Solicitação de informações sobre a amostra ${sample?.material_sample_id}`,
        body: body.message,
        link: `/registros?registro=${body.registro_id}`,
      })
      return { detail: 'Solicitação enviada com sucesso!' }
    })
  },
} satisfies Routes
