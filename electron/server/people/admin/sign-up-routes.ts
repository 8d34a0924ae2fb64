import type { Kysely } from 'kysely'
import type { SignUp } from '../../../domain/admin/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Routes, CallTo } from '../../store/calls/routes.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { sendStoredFile } from '../../platform/files/files.ts'
import { conflict, notFound } from '../../platform/http/errors.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { sendMail } from '../../platform/mail/send.ts'
import { createAccount } from './accounts.ts'
import { issueCredentials } from './credentials.ts'

/** Those that wait come oldest first; those decided, newest first. */
async function listSignUps(db: Kysely<Tables>, query: CallTo<'signUps.list'>['query']) {
  const waiting = query.queue === 'pending'
  const queue = db.selectFrom('sign_ups').where('status', waiting ? '=' : '!=', 'pending')
  const { count } = await queue.select((eb) => eb.fn.countAll().as('count')).executeTakeFirstOrThrow()
  const rows = await queue
    .innerJoin('files as adhesion', 'adhesion.id', 'adhesion_file_id')
    .innerJoin('files as cession', 'cession.id', 'cession_file_id')
    .leftJoin('users', 'users.id', 'decided_by_id')
    .select(['sign_ups.id', 'sign_ups.name', 'sign_ups.email', 'sign_ups.institution', 'sign_ups.created_at'])
    .select(['status', 'reason', 'decided_at', 'users.name as decided_by'])
    .select(['adhesion.name as adhesionName', 'adhesion.size as adhesionSize'])
    .select(['cession.name as cessionName', 'cession.size as cessionSize'])
    .orderBy('decided_at', 'desc')
    .orderBy('sign_ups.id')
    .limit(query.page_size)
    .offset(offsetOf(query))
    .execute()
  const results = rows.map(({ adhesionName, adhesionSize, cessionName, cessionSize, ...row }): SignUp => ({
    ...row,
    termoAdesao: { name: adhesionName, size: adhesionSize },
    termoCessao: { name: cessionName, size: cessionSize },
  }))
  return { results, count: Number(count) }
}

async function requireSignUp(db: Kysely<Tables>, id: number) {
  const signUp = await db.selectFrom('sign_ups').selectAll().where('id', '=', id).executeTakeFirst()
  if (!signUp) throw notFound('Solicitação não encontrada.')
  return signUp
}

async function decide(writer: Writer, id: number, status: SignUp['status'], reason: string | null = null) {
  const { name, email, institution, status: before } = await requireSignUp(writer.db, id)
  if (before !== 'pending') {
    throw conflict(
      `Esta solicitação já foi ${before === 'approved' ? 'aprovada' : 'recusada'}.`,
      'already_decided',
    )
  }
  await writer.db
    .updateTable('sign_ups')
    .set({ status, reason, decided_at: writer.now, decided_by_id: writer.userId })
    .where('id', '=', id)
    .execute()
  return { name, email, institution: institution ?? '' }
}

export const signUpRoutes = {
  async 'signUps.list'({ ctx, query, request }) {
    const { results, count } = await listSignUps(ctx.db.read, query)
    return paged(request, query, results, count)
  },

  async 'signUps.document'({ ctx, params, reply }) {
    const signUp = await requireSignUp(ctx.db.read, params.id)
    const id = params.kind === 'termoAdesao' ? signUp.adhesion_file_id : signUp.cession_file_id
    return sendStoredFile(ctx.db.read, id, reply)
  },

  'signUps.approve': (call) =>
    issueCredentials(call, 'Sua solicitação de cadastro foi aprovada.', async (writer, hash) =>
      createAccount(writer, { ...(await decide(writer, call.params.id, 'approved')), ...call.body }, hash),
    ),

  async 'signUps.refuse'({ ctx, params, body: { reason }, write }) {
    const { name, email } = await write((writer) => decide(writer, params.id, 'refused', reason))
    return sendMail(ctx, {
      to: email,
      subject: 'Sua solicitação de cadastro',
      text: `Olá, ${name}.\n\nSua solicitação de cadastro não foi aprovada.\n\nMotivo: ${reason}\n\nVocê pode enviar uma nova solicitação pelo aplicativo.`,
    })
  },
} satisfies Routes
