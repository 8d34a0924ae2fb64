import { utilityProcess } from 'electron'
import type { backupsChannels } from '../../../preload/channels/backups.ts'
import type { Api } from '../../client/api.ts'
import { AppError } from '../../domain/app-error.ts'
import type { RecoveryReply, RecoveryRequest } from '../../domain/backups/recovery.ts'
import { copySchema } from '../../domain/backups/schemas.ts'
import type { Desktop } from '../desktop.ts'
import { workerEntry } from '../paths.ts'
import type { Handlers } from './handler.ts'

async function askRecoveryProcess(request: RecoveryRequest) {
  const child = utilityProcess.fork(workerEntry('recovery-process'), [], { serviceName: 'BIONABIO recovery' })
  const reply = await new Promise<RecoveryReply>((resolve) => {
    child.once('message', resolve)
    child.once('exit', () => resolve({ failure: 'A operação foi interrompida. Tente novamente.' }))
    child.postMessage(request)
  })
  child.kill()
  if ('failure' in reply) throw new AppError('RESTORE_FAILED', reply.failure)
  return reply
}

/** The embedded database's folder, for its administrator at an unlocked screen, or for anyone once it is damaged. */
async function restorableFolder({ connection, session }: Desktop, api: Api): Promise<string> {
  if (!connection.dataDir)
    throw new AppError(
      'NOT_EMBEDDED',
      'Os dados estão em um servidor. Restaure lá, com o comando "bionabio restore".',
    )
  if (connection.state.failure?.code !== 'DATABASE_DAMAGED') {
    if (session.state.locked || !session.state.user?.is_staff)
      throw new AppError('FORBIDDEN', 'Apenas um administrador pode restaurar uma cópia de segurança.')
    // The role kept in the settings file is only a memory: the server has the last word.
    await api.call('backups.status')
  }
  return connection.dataDir
}

export const backupsHandlers: Handlers<typeof backupsChannels> = {
  async 'backups.chooseFolder'(_args, { api, files, desktop }) {
    await restorableFolder(desktop, api)
    const folder = await files.chooseFolder({ title: 'Pasta das cópias de segurança' })
    return folder ? api.call('backups.configure', { folder }) : null
  },
  async 'backups.restorable'(_args, { api, desktop }) {
    const { copies } = await askRecoveryProcess({
      action: 'list',
      dataDir: await restorableFolder(desktop, api),
    })
    return copies.map((copy) => copySchema.parse(copy))
  },
  async 'backups.chooseFile'(_args, { api, desktop, files }) {
    await restorableFolder(desktop, api)
    return files.open({
      title: 'Cópia de segurança',
      filters: [{ name: 'Cópias do BIONABIO', extensions: ['sqlite'] }],
    })
  },
  async 'backups.restore'(choice, { api, desktop, files }) {
    const dataDir = await restorableFolder(desktop, api)
    const path =
      'fileId' in choice
        ? files.pathOf(choice.fileId)
        : (await askRecoveryProcess({ action: 'list', dataDir })).copies.find(
            ({ name }) => name === choice.name,
          )?.path
    if (!path) throw new AppError('FILE_NOT_FOUND', 'Esta cópia não está mais na pasta.')
    // Checked while the server still runs, so that a bad file is refused with the person still at their screen.
    await askRecoveryProcess({ action: 'check', dataDir, path })
    const { copies, outcome } = await desktop.busy.during('restauração em andamento', () =>
      desktop.connection.withServerStopped(() => askRecoveryProcess({ action: 'restore', dataDir, path })),
    )
    const replaced = copies.find((copy) => copy.path === outcome?.replaced?.path)
    desktop.noteRestore({
      accounts: outcome?.accounts ?? null,
      missing: outcome?.missing ?? null,
      replaced: replaced ? copySchema.parse(replaced) : null,
    })
    return null
  },
  'backups.dismissNotice': (_args, { desktop }) => desktop.noteRestore(null),
}
