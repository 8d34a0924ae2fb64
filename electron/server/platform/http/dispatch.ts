import type { FastifyReply, FastifyRequest } from 'fastify'
import { z } from 'zod'
import { addError, type FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { authenticate } from '../../people/session/sessions.ts'
import type { Context } from '../context.ts'
import { writeAs } from '../../store/changes/writer.ts'
import { forbidden, invalid, notFound, unauthorised } from './errors.ts'
import { once } from './idempotency.ts'
import type { Access, Route } from './route.ts'

const { localeError } = z.locales.ptBR()

function parseInput(schema: z.ZodType | undefined, input: unknown): unknown {
  if (!schema) return undefined
  const result = schema.safeParse(input ?? {}, {
    error: (issue) => (issue.input === undefined ? 'Este campo é obrigatório.' : localeError(issue)),
  })
  if (result.success) return result.data
  const errors: FieldErrors = {}
  for (const issue of result.error.issues)
    addError(errors, String(issue.path[0] ?? 'non_field_errors'), issue.message)
  throw invalid(errors)
}

/** `?status=` means no filter, as it does in Django. */
function withoutBlanks(query: unknown): object {
  return Object.fromEntries(Object.entries(query ?? {}).filter(([, value]) => value !== ''))
}

function workstationOf(request: FastifyRequest): string {
  const header = request.headers['x-workstation']
  const name = typeof header === 'string' ? new URLSearchParams(`name=${header}`).get('name') : null
  return name?.replace(/\p{Cc}/gu, '').slice(0, 100) || request.ip
}

/** Runs before the body is read, so that a stranger cannot make the server take in a large one. */
export async function admit(ctx: Context, access: Access, request: FastifyRequest): Promise<Actor | null> {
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

export async function dispatch(
  ctx: Context,
  route: Route,
  actor: Actor | null,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<unknown> {
  const params = route.params?.safeParse(request.params)
  if (params && !params.success) throw notFound()
  const workstation = workstationOf(request)
  const key = request.headers['idempotency-key']
  if (route.status) reply.code(route.status)

  const result = await route.handler({
    ctx,
    actor,
    params: params?.data,
    query: parseInput(route.query, withoutBlanks(request.query)),
    body: parseInput(route.body, request.body),
    workstation,
    request,
    reply,
    write: (work) =>
      writeAs(ctx, { userId: actor?.id ?? null, workstation }, (w) =>
        actor && typeof key === 'string'
          ? once(
              w,
              { user_id: actor.id, key: key.slice(0, 200), route: `${request.method} ${request.url}` },
              work,
            )
          : work(w),
      ),
  })
  return result === undefined && !reply.sent ? reply.code(route.status ?? 204).send() : result
}
