import { writeFileSync } from 'node:fs'
import type { Backup } from '../../domain/backups/schemas.ts'
import { mainFile } from '../db/connect.ts'
import { inspect, requireSound } from '../db/inspect.ts'
import { suspectMarker } from '../db/open.ts'
import { DatabaseRefusal } from '../db/refusal.ts'
import type { TaskEnv } from '../threads/protocol.ts'
import { makeBackup } from './make.ts'

/** Makes a backup, or with no `reason` checks the database itself. */
export default async function run(
  _env: TaskEnv,
  { dataDir, reason }: { dataDir: string; reason?: Backup['reason'] },
): Promise<'done' | 'damaged'> {
  try {
    if (reason) makeBackup(dataDir, reason)
    else inspect(mainFile(dataDir), (file) => requireSound(file, 'quick_check'))
    return 'done'
  } catch (error) {
    if (!(error instanceof DatabaseRefusal)) throw error
    writeFileSync(suspectMarker(dataDir), '')
    return 'damaged'
  }
}
