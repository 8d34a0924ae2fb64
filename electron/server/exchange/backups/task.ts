import { writeFileSync } from 'node:fs'
import type { Backup } from '../../../domain/backups/schemas.ts'
import { mainFile } from '../../platform/db/connect.ts'
import { inspect, requireSound } from '../../platform/db/inspect.ts'
import { suspectMarker } from '../../platform/db/open.ts'
import { DatabaseRefusal } from '../../platform/db/refusal.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { makeBackup } from '../../platform/db/backup.ts'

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
