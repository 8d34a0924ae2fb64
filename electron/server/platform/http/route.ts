import type { FastifyReply, FastifyRequest } from 'fastify'
import { z } from 'zod'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Context } from '../context.ts'
import type { Writer } from '../../store/changes/writer.ts'

/**
 * Who may call a route. `signed-in` includes someone who must still change a temporary password; `member` and those
 * after it do not. Ownership is the handler's to check.
 */
export type Access = 'public' | 'signed-in' | 'member' | 'researcher' | 'admin'

export interface Call<A extends Access = 'member', P = unknown, Q = unknown, B = unknown> {
  ctx: Context
  actor: A extends 'public' ? null : Actor
  params: P
  query: Q
  body: B
  workstation: string | null
  /**
   * One transaction under the caller's name. With an `Idempotency-Key` its result is stored in that transaction, and a
   * repeat of the request gets it back without running `work`. So the result must be JSON and hold no secret, and a
   * handler calls this once.
   */
  write<R>(work: (w: Writer) => Promise<R>): Promise<R>
  request: FastifyRequest
  reply: FastifyReply
}

interface Definition<A extends Access, P, Q, B> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  /** With its trailing slash, and parameters as `:id`. */
  path: string
  /** One line for the OpenAPI document. */
  summary: string
  access: A
  params?: z.ZodType<P>
  query?: z.ZodType<Q>
  body?: z.ZodType<B>
  /** The parts of a multipart body, for the OpenAPI document. The handler reads them from `request`. */
  multipart?: Record<string, 'text' | 'file'>
  /** The reply, for the OpenAPI document. Without it, a success has no body. */
  returns?: z.ZodType | 'file'
  /** Of a success. The default is 200, or 204 when the handler returns nothing. */
  status?: number
  bodyLimit?: number
  handler(call: Call<A, P, Q, B>): Promise<unknown>
}

export type Route = Definition<Access, unknown, unknown, unknown>

export function defineRoute<A extends Access, P = unknown, Q = unknown, B = unknown>(
  definition: Definition<A, P, Q, B>,
): Route {
  return definition as Route
}

/** A row's id, from a path, a query or a body. */
export const idSchema = z.coerce.number().int().positive().max(2_147_483_647)

export const idParams = z.object({ id: idSchema })
