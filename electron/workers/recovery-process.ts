import type { RecoveryReply, RecoveryRequest } from '../domain/backups/recovery.ts'
import { listBackups } from '../server/platform/db/backup-folder.ts'
import { checkBackup, restoreBackup } from '../server/exchange/backups/restore.ts'

function answer(request: RecoveryRequest): RecoveryReply {
  try {
    if (request.action === 'check') checkBackup(request.path)
    if (request.action === 'restore') restoreBackup(request.dataDir, request.path)
    return { backups: listBackups(request.dataDir) }
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) }
  }
}

process.parentPort.on('message', ({ data }: { data: RecoveryRequest }) =>
  process.parentPort.postMessage(answer(data)),
)
