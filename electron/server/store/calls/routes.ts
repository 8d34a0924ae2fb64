import type { FastifyReply, FastifyRequest } from 'fastify'
import type { z } from 'zod'
import type { EndpointName, Table } from '../../../domain/api/table.ts'
import type { ParamsSchema, Access } from '../../../domain/endpoint.ts'
import type { Context } from '../../platform/context.ts'
import type { Writer } from '../changes/writer.ts'
import type { Actor } from '../visibility/actor.ts'

/** What a handler gets: the caller, already admitted, and the request, already checked by the endpoint's schemas. */
export interface Call<A extends Access = 'member', Params = unknown, Query = unknown, Body = unknown> {
  ctx: Context
  actor: A extends 'public' ? null : Actor
  params: Params
  query: Query
  body: Body
  workstation: string | null
  /**
   * One transaction under the caller's name. With an `Idempotency-Key` its result is stored in that transaction, and a
   * repeat of the request gets it back without running `work`. So the result must be JSON and hold no secret, and a
   * handler calls this once.
   */
  write<R>(work: (writer: Writer) => Promise<R>): Promise<R>
  /** Starts a reader thread now, so that the list which follows a long write does not wait for one. */
  expectLongRead(): void
  request: FastifyRequest
  reply: FastifyReply
}

/** The call to one endpoint, for a function that its handler passes a part of it to. */
export type CallTo<N extends EndpointName> = Call<
  Table[N]['access'],
  z.output<ParamsSchema<Table[N]>>,
  Table[N] extends { query: infer Query } ? z.output<Query> : undefined,
  Table[N] extends { body: infer Body } ? z.output<Body> : undefined
>

export type RequestHead = Pick<FastifyRequest, 'url' | 'protocol' | 'host' | 'headers'>

/** A long endpoint's handler may run in another thread, which has only this. */
type ReadCall<N extends EndpointName> = Pick<CallTo<N>, 'actor' | 'params' | 'query'> & {
  ctx: Pick<Context, 'db'>
  request: RequestHead
}

/** Handlers by the name of their endpoint. Write `satisfies Routes`, and add them to `server/routes.ts`. */
export type Routes = {
  [N in EndpointName]?: (
    call: Table[N] extends { long: unknown } ? ReadCall<N> : CallTo<N>,
  ) => Promise<unknown>
}
