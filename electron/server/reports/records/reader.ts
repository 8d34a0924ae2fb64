import type { FastifyReply } from 'fastify'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Context } from '../../platform/context.ts'
import { ApiError } from '../../platform/http/errors.ts'
import type { Viewer } from '../../store/list/filter.ts'
import { ReaderThread } from './reader-thread.ts'
import { type ReadInput, type ReadName, type ReadResult, runRead } from './reads.ts'
import { lastSeq, recordsVersion } from '../../store/list/refresh.ts'

/** Below this, any read takes less time than a thread takes to start. */
export const FEW_RECORDS = 5000

const KEPT_RESULTS = 100

/** Reads queue only behind others of their lane, so rows never wait for counts, nor counts for a map. */
const LANES = {
  page: 'rows',
  count: 'totals',
  summary: 'totals',
  options: 'totals',
  clusters: 'analysis',
  general: 'analysis',
  surveillance: 'analysis',
} as const satisfies Record<ReadName, string>

interface Readers {
  threads: Map<string, ReaderThread>
  /** Keyed by the data's version too, so a write by any process outdates them. */
  results: Map<string, unknown>
}

const readersOf = new WeakMap<Context, Readers>()

export function viewerOf(ctx: Context, actor: Pick<Actor, 'ownerIds'> | null): Viewer {
  return { dialect: ctx.db.dialect, ownerIds: actor?.ownerIds ?? [] }
}

function readers(ctx: Context): Readers {
  const known = readersOf.get(ctx) ?? { threads: new Map(), results: new Map() }
  readersOf.set(ctx, known)
  return known
}

function threadFor(ctx: Context, name: ReadName): ReaderThread {
  const { threads } = readers(ctx)
  const thread = threads.get(LANES[name]) ?? new ReaderThread(ctx)
  threads.set(LANES[name], thread)
  return thread
}

/** Runs a read that may be slow, off the request thread where SQLite would block it. */
export async function slowRead<N extends ReadName>(
  { ctx, reply }: { ctx: Context; reply: FastifyReply },
  name: N,
  input: ReadInput<N>,
): Promise<ReadResult<N>> {
  const order = { name, input }
  if ((await lastSeq(ctx.db.read)) < FEW_RECORDS) return runRead(ctx.db.read, order)

  const { results } = readers(ctx)
  const key = name === 'page' ? null : JSON.stringify([await recordsVersion(ctx.db.read), order])
  async function remembered(read: () => Promise<ReadResult<N>>): Promise<ReadResult<N>> {
    if (key === null) return read()
    const result = results.has(key) ? (results.get(key) as ReadResult<N>) : await read()
    results.delete(key)
    results.set(key, result)
    for (const oldest of results.keys()) if (results.size > KEPT_RESULTS) results.delete(oldest)
    return result
  }
  if (ctx.db.dialect === 'postgres') return remembered(() => runRead(ctx.db.read, order))

  const inTurn = (): Promise<ReadResult<N>> =>
    threadFor(ctx, name).enqueue((read) => {
      // Someone who types on has abandoned the earlier requests.
      if (reply.raw.destroyed) throw new ApiError(499, { detail: 'Solicitação cancelada.' })
      return remembered(() => read(order))
    })
  return remembered(inTurn)
}
