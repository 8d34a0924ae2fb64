import { on } from 'node:events'
import { getHeapStatistics } from 'node:v8'
import type { MessagePort } from 'node:worker_threads'
import { sql } from 'kysely'
import type { Database } from '../../platform/db/store.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { commitImport } from './commit.ts'
import type { Answer, Ending, Order } from './order.ts'
import { previewImport } from './plan/preview.ts'
import { Run } from './run.ts'
import { undoImport } from './undo/undo.ts'

const REUSABLE_HEAP_BYTES = 112 * 1024 * 1024
/** A commit is likely to follow, and to need that memory again. */
const REUSABLE_AFTER_PREVIEW_BYTES = 256 * 1024 * 1024

async function carryOut(run: Run): Promise<Ending> {
  const { order } = run
  switch (order.kind) {
    case 'preview':
      await run.env.db.snapshot((db) => previewImport(run, db, [0, 1]))
      return 'previewed'
    case 'commit':
      return commitImport(run, order, [0, 1])
    case 'undo':
      return undoImport(run, order.importId)
    case 'upload':
      return (await import('./upload.ts')).importUpload(run, order)
  }
}

/** Copies SQLite's write-ahead log to the file. Only `truncate` waits for readers, and gives the log's space back. */
async function checkpoint(db: Database, mode: 'passive' | 'truncate'): Promise<void> {
  if (db.dialect !== 'sqlite') return
  await sql`pragma wal_checkpoint(${sql.raw(mode)})`.execute(db.read).catch(() => undefined)
}

/** Carries out orders until the port closes. A failure ends the thread, and `runTask` reports it. */
export default async function importTask(env: TaskEnv, port: MessagePort): Promise<void> {
  try {
    for await (const [order] of on(port, 'message', { close: ['close'] })) {
      const ending = await carryOut(new Run(env, order as Order))
      const limit = ending === 'previewed' ? REUSABLE_AFTER_PREVIEW_BYTES : REUSABLE_HEAP_BYTES
      const answer: Answer = { ending, reusable: getHeapStatistics().total_heap_size < limit }
      port.postMessage(answer)
      if (ending === 'completed' || ending === 'undone') await checkpoint(env.db, 'passive')
    }
  } catch (error) {
    // A rolled-back import leaves its pages in the log, and a disk that it filled would stay full.
    await checkpoint(env.db, 'truncate')
    throw error
  }
}
