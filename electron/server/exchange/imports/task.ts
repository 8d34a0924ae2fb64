import { sql } from 'kysely'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { commitImport } from './commit.ts'
import type { Ended, Ending, RunInput } from './run-input.ts'
import { previewImport } from './plan/preview.ts'
import { READING, Run } from './run.ts'
import { undoImport } from './undo.ts'

async function carryOut(run: Run, input: RunInput): Promise<Ending> {
  switch (input.kind) {
    case 'preview':
      await run.env.db.snapshot((db) => previewImport(run, db, [0, 1]))
      return 'previewed'
    case 'commit':
      return commitImport(run, input, [0, 1])
    case 'undo':
    case 'redo':
      return undoImport(run, input)
    case 'uploaded':
      await run.env.db.snapshot((db) => previewImport(run, db, [READING[1], input.commit ? 0.5 : 1]))
      return input.commit
        ? commitImport(run, { digest: null, leftOut: input.leftOut }, [0.5, 1])
        : 'previewed'
  }
}

/** With no input it only loads this code, into a thread that then waits for the next task. */
export default async function importTask(env: TaskEnv, input: RunInput | null): Promise<Ended | null> {
  if (!input) return null
  try {
    const run = new Run(env, input)
    return { state: await carryOut(run, input), leavesLog: run.leavesLog }
  } catch (error) {
    // A rolled-back import leaves its pages in SQLite's log, and a disk that it filled would stay full.
    if (env.db.dialect === 'sqlite' && input.kind !== 'preview')
      await sql`pragma wal_checkpoint(truncate)`.execute(env.db.read).catch(() => undefined)
    throw error
  }
}
