import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '../../platform/context.ts'
import { writeSetting } from '../../platform/settings/settings.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { startRound, tallyRound } from '../tallies/update.ts'
import { lastSeq, refreshRecords } from './refresh.ts'
import { isListCurrent, LIST_VERSION } from './version.ts'

const PATIENT = { waitMs: 30 * 60_000 }
const HOSTS_AT_ONCE = 1000
/** Up to this size the start waits, so that nobody sees a list half old and half new. */
const WAITED_FOR_ROWS = 20_000

/**
 * Makes every host's rows and the tallies again, a part at a time so that people can go on saving. If stopped, it starts
 * over. If another server process starts over meanwhile, it is for that one to say that the list is current.
 */
export default async function rebuildList({
  db,
  cancelled,
}: Pick<TaskEnv, 'db' | 'cancelled'>): Promise<void> {
  const round = await db.write(async (tx) => {
    await writeSetting(tx.db, 'list_version', 0)
    return startRound(tx)
  }, PATIENT)
  for (let after: number | undefined = 0; after !== undefined && !cancelled();) {
    const from: number = after
    after = await db.write(async (tx) => {
      const hosts = await tx.db
        .selectFrom('hosts')
        .select('id')
        .where('id', '>', from)
        .orderBy('id')
        .limit(HOSTS_AT_ONCE)
        .execute()
      if (hosts.length > 0)
        await refreshRecords(
          tx,
          hosts.map(({ id }) => id),
        )
      else if ((await tallyRound(tx.db)) === round) await writeSetting(tx.db, 'list_version', LIST_VERSION)
      return hosts.at(-1)?.id
    }, PATIENT)
    // Writers of other threads poll for their turn.
    if (after) await sleep(20)
  }
}

export async function keepListCurrent(ctx: Context): Promise<void> {
  if (await isListCurrent(ctx.db.read)) return
  if ((await lastSeq(ctx.db.read)) <= WAITED_FOR_ROWS)
    await rebuildList({ db: ctx.db, cancelled: () => false })
  else ctx.background('list rebuild', runTask(ctx, 'rebuildList', undefined))
}
