import type { RecoveryReply, RecoveryRequest, RecoveryValues } from '../domain/backups/recovery.ts'
import { checkLab, hasSealedKeys, packLab, restoreLab } from '../server/exchange/backups/move-lab.ts'
import { requireReleased } from '../server/exchange/backups/swap.ts'
import { listBackups } from '../server/platform/db/backup-folder.ts'
import { restorableReplaced } from '../server/platform/db/replaced.ts'

function copiesIn(dataDir: string): RecoveryValues['list'] {
  return [...listBackups(dataDir), ...restorableReplaced(dataDir)].sort((a, b) =>
    b.made_at.localeCompare(a.made_at),
  )
}

function carryOut(request: RecoveryRequest): RecoveryValues[keyof RecoveryValues] {
  switch (request.action) {
    case 'list':
      return copiesIn(request.dataDir)
    case 'require-unused':
      return void requireReleased(request.dataDir)
    case 'find-keys':
      return hasSealedKeys(request.path)
    case 'check':
      return void checkLab(request.path, request.passphrase)
    case 'restore': {
      const outcome = restoreLab(request.dataDir, request.path, request.passphrase)
      return { outcome, copies: copiesIn(request.dataDir) }
    }
    case 'pack':
      return packLab(request.dataDir, request.folder, request.passphrase)
  }
}

function answer(request: RecoveryRequest): RecoveryReply {
  try {
    return { value: carryOut(request) }
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) }
  }
}

process.parentPort.on('message', ({ data }: { data: RecoveryRequest }) =>
  process.parentPort.postMessage(answer(data)),
)
