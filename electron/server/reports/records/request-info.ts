import type { Kysely } from 'kysely'
import { countAttempt } from '../../people/session/throttle.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { deliver } from '../../people/inbox/deliver.ts'
import { findListed } from '../../store/visibility/find.ts'
import type { Routes } from '../../store/calls/routes.ts'

/** Someone who can still answer: the owner, or else a member of their work groups, or else an administrator. */
async function recipientFor(db: Kysely<Tables>, ownerId: number): Promise<number> {
  const active = db.selectFrom('users').select('id').where('is_active', '=', 1).orderBy('id')
  const mates = db
    .selectFrom('work_group_members as theirs')
    .innerJoin('work_group_members as mate', 'mate.group_id', 'theirs.group_id')
    .select('mate.user_id')
    .where('theirs.user_id', '=', ownerId)
  const recipient =
    (await active.where('id', '=', ownerId).executeTakeFirst()) ??
    (await active.where('id', 'in', mates).executeTakeFirst()) ??
    (await active.where('is_staff', '=', 1).executeTakeFirst())
  return recipient?.id ?? ownerId
}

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
