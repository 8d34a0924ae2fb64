import { on } from 'node:events'
import type { MessagePort } from 'node:worker_threads'
import { sql } from 'kysely'
import { describeError } from './platform/context.ts'
import { asApiError } from './platform/http/errors.ts'
import type { TaskEnv } from './platform/threads/protocol.ts'
import { ROUTES } from './routes.ts'
import type { ReadAnswer, ReadOrder } from './store/calls/readers.ts'

/**
 * A filter by date or place visits the list's rows out of order. In SQLite's usual 16 MB, each of 100,000 rows would
 * have its page read from the file again.
 */
const CACHE_KB = 96 * 1024

/** Runs the handlers of long endpoints, one after another, until the port closes. */
export default async function run({ db }: TaskEnv, port: MessagePort): Promise<void> {
  const onSqlite = (statement: string) => db.dialect === 'sqlite' && sql.raw(statement).execute(db.read)
  await onSqlite(`pragma cache_size = -${CACHE_KB}`)
  for await (const [order] of on(port, 'message', { close: ['close'] })) {
    const { name, ...call } = order as ReadOrder
    // `Routes` gives a long endpoint's handler no more than this.
    const handler = ROUTES[name] as (call: unknown) => Promise<unknown>
    const answer = await handler({ ...call, ctx: { db } }).then(
      (result): ReadAnswer => ({ json: new TextEncoder().encode(JSON.stringify(result)) }),
      (error: unknown): ReadAnswer => {
        const known = asApiError(error)
        return known
          ? { refusal: [known.status, known.body, known.headers] }
          : { fault: describeError(error) }
      },
    )
    port.postMessage(answer, 'json' in answer ? [answer.json.buffer] : [])
    await onSqlite('pragma shrink_memory')
  }
}
