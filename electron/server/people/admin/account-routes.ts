import { z } from 'zod'
import {
  accountChangesSchema,
  accountSchema,
  credentialsSchema,
  newAccountSchema,
  transferResultSchema,
  transferSchema,
} from '../../../domain/admin/schemas.ts'
import { recordEvent } from '../../store/changes/history.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { setPassword } from '../users/passwords.ts'
import { requireUser } from '../users/users.ts'
import { changeAccount, createAccount, listAccounts } from './accounts.ts'
import { issueCredentials } from './credentials.ts'

const PATH = '/api/ext/admin/users/'

export const accountRoutes = [
  defineRoute({
    method: 'GET',
    path: PATH,
    summary: 'Every account',
    access: 'admin',
    returns: z.object({ results: z.array(accountSchema) }),
    handler: async ({ ctx }) => ({ results: await listAccounts(ctx.db.read) }),
  }),
  defineRoute({
    method: 'POST',
    path: PATH,
    summary: 'Create an account with a temporary password',
    access: 'admin',
    body: newAccountSchema,
    returns: credentialsSchema,
    status: 201,
    handler: (call) =>
      issueCredentials(call, 'Uma conta foi criada para você.', (w, hash) =>
        createAccount(w, call.body, hash),
      ),
  }),
  defineRoute({
    method: 'PATCH',
    path: `${PATH}:id/`,
    summary: "Change an account's details or roles, deactivate it or reactivate it",
    access: 'admin',
    params: idParams,
    body: accountChangesSchema,
    handler: ({ actor, params, body, write }) => write((w) => changeAccount(w, actor, params.id, body)),
  }),
  defineRoute({
    method: 'POST',
    path: `${PATH}:id/temporary-password/`,
    summary: "Replace someone's password with a temporary one, which ends their sign-ins",
    access: 'admin',
    params: idParams,
    returns: credentialsSchema,
    handler: (call) =>
      issueCredentials(call, 'A administração gerou uma nova senha para a sua conta.', async (w, hash) => {
        const user = await requireUser(w.db, call.params.id)
        if (user.id === call.actor.id) throw badRequest('Para a sua própria conta, use "Alterar senha".')
        if (!user.is_active) throw badRequest('Reative a conta antes de gerar uma senha para ela.')
        await setPassword(w.db, user.id, hash, { temporary: true })
        await recordEvent(w, { entity: 'user', entity_id: user.id, action: 'temporary-password' })
        return user
      }),
  }),
  defineRoute({
    method: 'DELETE',
    path: `${PATH}:id/password-request/`,
    summary: 'Dismiss a request for a new password',
    access: 'admin',
    params: idParams,
    handler: ({ params, write }) =>
      write(async ({ db }) => {
        await db.deleteFrom('password_requests').where('user_id', '=', params.id).execute()
      }),
  }),
  defineRoute({
    method: 'POST',
    path: `${PATH}:id/transfer/`,
    summary: "Move all of someone's records to another person",
    access: 'admin',
    params: idParams,
    body: transferSchema,
    returns: transferResultSchema,
    handler: ({ ctx, actor, params, body, workstation }) =>
      runTask(ctx, 'transfer', { from: params.id, to: body.to, author: { userId: actor.id, workstation } }),
  }),
]
