import type { FastifyRequest } from 'fastify'
import type { Context } from '../../platform/context.ts'
import { writeAs, type Writer } from '../changes/writer.ts'
import type { Actor } from '../visibility/actor.ts'
import { once } from './idempotency.ts'

/** Who asks for a write, as plain data that can go to another thread. */
export interface Caller<A = Actor> {
  actor: A
  workstation: string | null
  /** What tells a repeat of the request. */
  repeat: { key: string; route: string } | null
}

export function callerOf<A>(call: {
  actor: A
  workstation: string | null
  request: FastifyRequest
}): Caller<A> {
  const { headers, method, url } = call.request
  const key = headers['idempotency-key']
  const repeat = typeof key === 'string' ? { key: key.slice(0, 200), route: `${method} ${url}` } : null
  return { actor: call.actor, workstation: call.workstation, repeat }
}

export type WriteEnv = Pick<Context, 'db' | 'site'>

/** One transaction under the caller's name, run once however often the request is repeated. */
export function writeFor<R>(
  env: WriteEnv,
  { actor, workstation, repeat }: Caller<Actor | null>,
  work: (writer: Writer) => Promise<R>,
): Promise<R> {
  return writeAs(env, { userId: actor?.id ?? null, workstation }, (writer) =>
    actor && repeat ? once(writer, { user_id: actor.id, ...repeat }, work) : work(writer),
  )
}

class TakenBack extends Error {
  readonly result: unknown

  constructor(result: unknown) {
    super('The transaction was taken back')
    this.result = result
  }
}

/** `writeFor`, for work that may end with `takeBack(result)`: the caller gets that result, and nothing is written. */
export async function tryWrite<R>(
  env: WriteEnv,
  caller: Caller,
  work: (writer: Writer, takeBack: (result: R) => never) => Promise<R>,
): Promise<R> {
  try {
    return await writeFor(env, caller, (writer) =>
      work(writer, (result) => {
        throw new TakenBack(result)
      }),
    )
  } catch (error) {
    if (error instanceof TakenBack) return error.result as R
    throw error
  }
}
