import type { Routes } from '../../store/calls/routes.ts'
import { recordEvent } from '../../store/changes/history.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { setPassword } from '../users/passwords.ts'
import { requireUser } from '../users/users.ts'
import { changeAccount, createAccount, listAccounts } from './accounts.ts'
import { issueCredentials } from './credentials.ts'

export const accountRoutes = {
  'users.list': async ({ ctx }) => ({ results: await listAccounts(ctx.db.read) }),

  'users.create': (call) =>
    issueCredentials(call, 'Uma conta foi criada para você.', (writer, hash) =>
      createAccount(writer, call.body, hash),
    ),

  'users.change': ({ actor, params, body, write }) =>
    write((writer) => changeAccount(writer, actor, params.id, body)),

  'users.temporaryPassword': (call) =>
    issueCredentials(call, 'A administração gerou uma nova senha para a sua conta.', async (writer, hash) => {
      const user = await requireUser(writer.db, call.params.id)
      if (user.id === call.actor.id) throw badRequest('Para a sua própria conta, use "Alterar senha".')
      if (!user.is_active) throw badRequest('Reative a conta antes de gerar uma senha para ela.')
      await setPassword(writer.db, user.id, hash, { temporary: true })
      await recordEvent(writer, { entity: 'user', entity_id: user.id, action: 'temporary-password' })
      return user
    }),

  'users.dismissPasswordRequest': ({ params, write }) =>
    write(async ({ db }) => {
      await db.deleteFrom('password_requests').where('user_id', '=', params.id).execute()
    }),

  'users.transferRecords': ({ ctx, actor, params, body, workstation }) =>
    runTask(ctx, 'transfer', { from: params.id, to: body.to, author: { userId: actor.id, workstation } }),
} satisfies Routes
