import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import type { Context } from '../../platform/context.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { lastSeq, refreshRecords } from './refresh.ts'

/** Raise it when the list's rows would come out differently from the same records. */
const LIST_VERSION = 3
const HOSTS_AT_ONCE = 1000
/** Up to this size the start waits, so that nobody sees a list half old and half new. */
const WAITED_FOR_ROWS = 20_000

/** Makes every host's rows again, a part at a time so that people can go on saving. If stopped, it starts over. */
export default async function rebuildList({
  db,
  cancelled,
}: Pick<TaskEnv, 'db' | 'cancelled'>): Promise<void> {
  for (let after: number | undefined = 0; after !== undefined && !cancelled();) {
    const from: number = after
    after = await db.write(
      async (tx) => {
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
        else await writeSetting(tx.db, 'list_version', LIST_VERSION)
        return hosts.at(-1)?.id
      },
      { waitMs: 30 * 60_000 },
    )
    // Writers of other threads poll for their turn.
    if (after) await sleep(20)
  }
}

export async function keepListCurrent(ctx: Context): Promise<void> {
  if ((await readSetting(ctx.db.read, 'list_version', z.number())) === LIST_VERSION) return
  if ((await lastSeq(ctx.db.read)) <= WAITED_FOR_ROWS)
    await rebuildList({ db: ctx.db, cancelled: () => false })
  else ctx.background('list rebuild', runTask(ctx, 'rebuildList', undefined))
}
