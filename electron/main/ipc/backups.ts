import type { backupsChannels } from '../../../preload/channels/backups.ts'
import type { Api } from '../../client/api.ts'
import { AppError } from '../../domain/app-error.ts'
import { copySchema } from '../../domain/backups/schemas.ts'
import { NOT_ON_A_COPY } from '../../domain/field/lab-only.ts'
import { askRecoveryProcess } from '../connection/recovery.ts'
import type { Desktop } from '../desktop.ts'
import { switchTo } from './choice.ts'
import type { Handlers } from './handler.ts'

/** The embedded database's folder, for its administrator at an unlocked screen, or for anyone once it is damaged. */
async function restorableFolder({ connection, session }: Desktop, api: Api): Promise<string> {
  if (!connection.dataDir)
    throw new AppError(
      'NOT_EMBEDDED',
      'Os dados estão em um servidor. Restaure lá, com o comando "bionabio restore".',
    )
  if (connection.state.failure?.code !== 'DATABASE_DAMAGED') {
    if (connection.state.mode === 'field') throw new AppError('FORBIDDEN', NOT_ON_A_COPY)
    if (session.state.locked || !session.state.user?.is_staff)
      throw new AppError('FORBIDDEN', 'Apenas um administrador pode restaurar uma cópia de segurança.')
    // The role kept in the settings file is only a memory: the server has the last word.
    await api.call('backups.status')
  }
  return connection.dataDir
}

/** Whoever could create the first administrator may bring a lab instead. */
function hasNoLab({ connection: { state } }: Desktop): boolean {
  return state.status === 'unset' || state.status === 'needs-admin'
}

/** A first run may still find a database, such as another system account's. Only its administrator replaces that. */
async function openEmptyDatabase(desktop: Desktop): Promise<void> {
  if (desktop.connection.state.status === 'unset') await switchTo(desktop, { mode: 'local' })
  const started = await desktop.connection.embedded?.started()
  if (!started || started.hasUsers || desktop.connection.state.status === 'ready')
    throw new AppError(
      'FORBIDDEN',
      'Este computador já tem um banco de dados. Para substituí-lo, entre como administrador e use "Restaurar de um arquivo", em Cópias de segurança.',
    )
}

export const backupsHandlers: Handlers<typeof backupsChannels> = {
  async 'backups.chooseFolder'(_args, { api, files, desktop }) {
    await restorableFolder(desktop, api)
    const folder = await files.chooseFolder({ title: 'Pasta das cópias de segurança' })
    return folder ? api.call('backups.configure', { folder }) : null
  },
  async 'backups.restorable'(_args, { api, desktop }) {
    const copies = await askRecoveryProcess({ action: 'list', dataDir: await restorableFolder(desktop, api) })
    return copies.map((copy) => copySchema.parse(copy))
  },
  async 'backups.chooseFile'(_args, { api, desktop, files }) {
    if (!hasNoLab(desktop)) await restorableFolder(desktop, api)
    const file = await files.open({
      title: 'Cópia de segurança',
      filters: [{ name: 'Cópias do BIONABIO', extensions: ['sqlite'] }],
    })
    return (
      file && {
        ...file,
        hasKeys: await askRecoveryProcess({ action: 'find-keys', path: files.pathOf(file.id) }),
      }
    )
  },
  async 'backups.checkPassphrase'({ fileId, passphrase }, { api, desktop, files }) {
    if (!hasNoLab(desktop)) await restorableFolder(desktop, api)
    await askRecoveryProcess({ action: 'check', path: files.pathOf(fileId), passphrase })
  },
  async 'backups.restore'(choice, { api, desktop, files }) {
    // A file may be any database's, and the copy would no longer be one.
    if ('fileId' in choice && desktop.connection.state.mode === 'field')
      throw new AppError('FORBIDDEN', NOT_ON_A_COPY)
    const arriving = 'fileId' in choice && hasNoLab(desktop)
    const folder = arriving ? null : await restorableFolder(desktop, api)
    const listed =
      folder && 'name' in choice ? await askRecoveryProcess({ action: 'list', dataDir: folder }) : []
    const path =
      'fileId' in choice ? files.pathOf(choice.fileId) : listed.find(({ name }) => name === choice.name)?.path
    if (!path) throw new AppError('FILE_NOT_FOUND', 'Esta cópia não está mais na pasta.')
    const passphrase = 'fileId' in choice ? choice.passphrase : undefined
    // Checked while the server still runs, so that a bad file is refused with the person still at their screen.
    await askRecoveryProcess({ action: 'check', path, passphrase })
    if (arriving) await openEmptyDatabase(desktop)
    const { copies, outcome } = await desktop.busy.during('restauração em andamento', () =>
      desktop.connection.withServerStopped((dataDir) =>
        askRecoveryProcess({ action: 'restore', dataDir, path, passphrase }),
      ),
    )
    const replaced = arriving ? undefined : copies.find((copy) => copy.path === outcome.replaced?.path)
    desktop.noteRestore({
      accounts: outcome.accounts,
      missing: outcome.missing,
      replaced: replaced ? copySchema.parse(replaced) : null,
      keys: passphrase !== undefined ? 'carried' : arriving ? 'left' : null,
    })
    return null
  },
  'backups.dismissNotice': (_args, { desktop }) => desktop.noteRestore(null),
}
