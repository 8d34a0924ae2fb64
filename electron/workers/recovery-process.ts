import type { RecoveryReply, RecoveryRequest } from '../domain/backups/recovery.ts'
import { listBackups } from '../server/platform/db/backup-folder.ts'
import { restorableReplaced } from '../server/platform/db/replaced.ts'
import { checkBackup, restoreBackup } from '../server/exchange/backups/restore.ts'

function answer(request: RecoveryRequest): RecoveryReply {
  try {
    if (request.action === 'check') checkBackup(request.path)
    const outcome = request.action === 'restore' ? restoreBackup(request.dataDir, request.path) : null
    const copies = [...listBackups(request.dataDir), ...restorableReplaced(request.dataDir)]
    return { copies: copies.sort((a, b) => b.made_at.localeCompare(a.made_at)), outcome }
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) }
  }
}

process.parentPort.on('message', ({ data }: { data: RecoveryRequest }) =>
  process.parentPort.postMessage(answer(data)),
)
