import { sql } from 'kysely'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { commitImport } from './commit.ts'
import type { Ending, Order } from './order.ts'
import { previewImport } from './plan/preview.ts'
import { READING, Run } from './run.ts'
import { undoImport } from './undo.ts'

async function carryOut(run: Run, order: Order): Promise<Ending> {
  switch (order.kind) {
    case 'preview':
      await run.env.db.snapshot((db) => previewImport(run, db, [0, 1]))
      return 'previewed'
    case 'commit':
      return commitImport(run, order, [0, 1])
    case 'undo':
      return undoImport(run, order.importId)
    case 'uploaded':
      await run.env.db.snapshot((db) => previewImport(run, db, [READING[1], order.commit ? 0.5 : 1]))
      return order.commit
        ? commitImport(run, { digest: null, leftOut: order.leftOut }, [0.5, 1])
        : 'previewed'
  }
}

export default async function importTask(env: TaskEnv, order: Order): Promise<Ending> {
  try {
    return await carryOut(new Run(env, order), order)
  } catch (error) {
    // A rolled-back import leaves its pages in SQLite's log, and a disk that it filled would stay full.
    if (env.db.dialect === 'sqlite' && order.kind !== 'preview')
      await sql`pragma wal_checkpoint(truncate)`.execute(env.db.read).catch(() => undefined)
    throw error
  }
}
