import type { FastifyRequest } from 'fastify'
import { LAUNCH_KEY_HEADER } from '../../../domain/sync/schemas.ts'
import { digest } from '../../people/session/sessions.ts'
import { hashPassword } from '../../people/users/password-hash.ts'
import type { Context } from '../../platform/context.ts'
import { forbidden } from '../../platform/http/errors.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { readCopyState } from '../../platform/settings/field-copy.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { countOf } from '../../specimens/deposit/requests.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { memberOf } from '../merge/copies.ts'
import { disputesFor, presentDisputes, readDisputes } from '../merge/present.ts'
import { settle } from '../merge/settle.ts'
import { type Address, refusal } from '../sync/envelope.ts'
import { pack, sendSealed, withParcel } from '../sync/parcel.ts'
import { adopt, requireCopy } from './adopt.ts'
import { conflictIn, decide, shownTo } from './disputes.ts'
import { copyStatus, makeRequest } from './outgoing.ts'

function requireLauncher({ launchKey }: Context, { headers }: FastifyRequest): void {
  if (digest(String(headers[LAUNCH_KEY_HEADER])) !== digest(launchKey))
    throw forbidden('Só o programa que abriu este banco de dados pode fazer isto.')
}

/** A copy's own calls, and those that a copy and a lab each answer in their way. */
export const fieldCopyRoutes = {
  async 'sync.adopt'({ ctx, request, body }) {
    requireLauncher(ctx, request)
    await adopt(ctx.db, body.grant, await hashPassword(body.password))
  },

  async 'sync.local'({ ctx, request }) {
    requireLauncher(ctx, request)
    return { copy: await copyStatus(ctx.db.read) }
  },

  async 'sync.outgoing'({ ctx, request, reply, body }) {
    requireLauncher(ctx, request)
    const { lab_id, uuid, credential } = await requireCopy(ctx.db.read)
    const packed = pack(await makeRequest(ctx.db, body.by, body.retire))
    return sendSealed(ctx.db, reply, { lab: lab_id, copy: uuid, to: 'lab' }, credential.key, packed)
  },

  async 'sync.incoming'({ ctx, request }) {
    requireLauncher(ctx, request)
    async function admit(address: Address, name: string) {
      const { lab_id, uuid, credential } = await requireCopy(ctx.db.read)
      if (address.lab !== lab_id) throw refusal(name, 'é de outro laboratório.', 'sync_other_lab')
      if (address.copy !== uuid) throw refusal(name, 'é de outra cópia de campo.', 'sync_other_copy')
      if (address.to !== 'copy')
        throw refusal(name, 'saiu desta cópia: abra-o no laboratório.', 'sync_direction')
      return credential
    }
    return withParcel(ctx.db, request, admit, (parcel) => runTask(ctx, 'syncIncoming', parcel))
  },

  async 'sync.status'({ ctx, actor }) {
    const db = ctx.db.read
    const copy = await copyStatus(db)
    return {
      copy,
      conflicts: await (copy
        ? countOf(shownTo(db, actor))
        : countOf(disputesFor(db, await memberOf(db, actor)))),
    }
  },

  async 'sync.conflicts'({ ctx, actor, query, request }) {
    const db = ctx.db.read
    if (await readCopyState(db)) {
      const rows = await shownTo(db, actor)
        .select('content')
        .orderBy('id')
        .limit(query.page_size)
        .offset(offsetOf(query))
        .execute()
      return paged(request, query, rows.map(conflictIn), await countOf(shownTo(db, actor)))
    }
    const viewer = await memberOf(db, actor)
    const disputes = await readDisputes(db, viewer).limit(query.page_size).offset(offsetOf(query)).execute()
    return paged(
      request,
      query,
      await presentDisputes(db, disputes, viewer),
      await countOf(disputesFor(db, viewer)),
    )
  },

  'sync.settle': ({ actor, params, body, write }) =>
    write(async (writer) => {
      const state = await readCopyState(writer.db)
      if (state) await decide(writer, state, actor, params.uuid, body)
      else await settle(writer, await memberOf(writer.db, actor), params.uuid, body)
    }),
} satisfies Routes
