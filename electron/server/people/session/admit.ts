import type { FastifyRequest } from 'fastify'
import type { Access } from '../../../domain/endpoint.ts'
import { forbidden, unauthorised } from '../../platform/http/errors.ts'
import type { Context } from '../../platform/context.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { authenticate } from './sessions.ts'

/** Runs before the body is read, so that a stranger cannot make the server take in a large one. */
export async function admit(
  ctx: Pick<Context, 'db'>,
  access: Access,
  request: Pick<FastifyRequest, 'headers'>,
): Promise<Actor | null> {
  if (access === 'public') return null
  const token = /^Bearer (\S+)$/i.exec(request.headers.authorization ?? '')?.[1]
  if (!token) throw unauthorised('As credenciais de autenticação não foram fornecidas.', 'not_authenticated')
  const actor = await authenticate(ctx.db, token)
  if (!actor) throw unauthorised()
  if (access !== 'signed-in' && actor.must_change_password) {
    throw forbidden('Troque a senha temporária antes de continuar.', 'password_change_required')
  }
  if ((access === 'admin' && !actor.is_staff) || (access === 'researcher' && !actor.is_researcher))
    throw forbidden()
  return actor
}
