import { utilityProcess } from 'electron'
import { AppError } from '../../domain/app-error.ts'
import type { RecoveryReply, RecoveryRequest, RecoveryValues } from '../../domain/backups/recovery.ts'
import { workerEntry } from '../paths.ts'

export async function askRecoveryProcess<Request extends RecoveryRequest>(
  request: Request,
): Promise<RecoveryValues[Request['action']]> {
  const child = utilityProcess.fork(workerEntry('recovery-process'), [], { serviceName: 'BIONABIO recovery' })
  const reply = await new Promise<RecoveryReply<Request['action']>>((resolve) => {
    child.once('message', resolve)
    child.once('exit', () => resolve({ failure: 'A operação foi interrompida. Tente novamente.' }))
    child.postMessage(request)
  })
  child.kill()
  if ('failure' in reply) throw new AppError('RESTORE_FAILED', reply.failure)
  return reply.value
}
