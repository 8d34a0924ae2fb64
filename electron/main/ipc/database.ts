import type { databaseChannels } from '../../../preload/channels/database.ts'
import { AppError } from '../../domain/app-error.ts'
import { askRecoveryProcess } from '../connection/recovery.ts'
import type { Handlers } from './handler.ts'

const CONSEQUENCES = {
  move: 'Os outros computadores esperam alguns instantes, e voltam sozinhos.',
  switch: 'Os outros computadores deixam de chegar a este banco de dados.',
}

export const databaseHandlers: Handlers<typeof databaseChannels> = {
  async 'database.joinComputer'(offer, { api, user, desktop }) {
    const { busy, connection, database, sharing } = desktop
    if (!user.is_staff || desktop.state.database?.offer !== offer)
      throw new AppError('FORBIDDEN', 'Apenas um administrador deste banco de dados pode mudá-lo de pasta.')
    // The role kept in the settings file is only a memory: the server has the last word.
    await api.call('backups.status')
    await sharing.requireConsent({
      question: 'Mudar a pasta do banco de dados?',
      consequence: CONSEQUENCES[offer],
      button: 'Mudar mesmo assim',
    })
    async function handOver(dataDir: string): Promise<void> {
      await askRecoveryProcess({ action: 'require-unused', dataDir })
      await database.joinComputer(offer)
    }
    await busy.during('mudança de pasta em andamento', () =>
      connection.withServerStopped(handOver, { keepSignIn: true }),
    )
  },

  async 'database.startAnother'(_args, { desktop: { connection, database } }) {
    if (connection.state.failure?.code !== 'DATABASE_IN_OTHER_ACCOUNT') return
    database.allowAnother()
    await connection.retry()
  },
}
