import { setTimeout as sleep } from 'node:timers/promises'
import { type Context, describeError } from '../../platform/context.ts'
import { asApiError } from '../../platform/http/errors.ts'
import type { Transaction } from './deliver.ts'

const SWEEP_MS = 10 * 60_000

interface Reminders {
  name: string
  /** Those that nobody was told of yet. */
  due(db: Transaction['db']): Promise<readonly unknown[]>
  tell(tx: Transaction): Promise<void>
}

/** Until the server closes. The writer is taken only when there is something to tell. */
export async function keepReminding(ctx: Context, { name, due, tell }: Reminders): Promise<void> {
  do {
    try {
      if ((await due(ctx.db.read)).length > 0)
        await ctx.db.write(({ db }) => tell({ db, now: new Date().toISOString() }))
    } catch (error) {
      // A writer that is busy importing, or a database that is away, only delays the notice.
      if (!asApiError(error)) ctx.log.error(`${name}: ${describeError(error)}`)
    }
  } while (await sleep(SWEEP_MS, true, { signal: ctx.closing }).catch(() => false))
}
