import { dirname } from 'node:path'
import type { sharingChannels } from '../../../preload/channels/sharing.ts'
import { fetchCurrentUser } from '../../client/session.ts'
import { AppError } from '../../domain/app-error.ts'
import { NOT_ON_A_COPY } from '../../domain/field/lab-only.ts'
import { EXAMPLE_NOT_SHARED } from '../../domain/sharing/status.ts'
import type { EmbeddedServer } from '../connection/embedded-server.ts'
import { askRecoveryProcess } from '../connection/recovery.ts'
import type { CallContext, Handlers } from './handler.ts'

async function administeredServer({ api, desktop }: CallContext): Promise<EmbeddedServer> {
  const { embedded, state } = desktop.connection
  if (state.mode === 'example') throw new AppError('EXAMPLE_NOT_SHARED', EXAMPLE_NOT_SHARED)
  if (state.mode === 'field') throw new AppError('FORBIDDEN', NOT_ON_A_COPY)
  if (!embedded)
    throw new AppError('NOT_EMBEDDED', 'Isto só pode ser feito no computador que guarda os dados.')
  // The role kept in the settings file is only a memory: the server has the last word.
  if (!(await fetchCurrentUser(api)).is_staff)
    throw new AppError('FORBIDDEN', 'Apenas um administrador pode mudar o compartilhamento.')
  return embedded
}

export const sharingHandlers: Handlers<typeof sharingChannels> = {
  async 'sharing.set'({ enabled }, context) {
    await (await administeredServer(context)).ask({ type: 'share', enabled })
  },

  async 'sharing.pack'({ passphrase }, context) {
    const server = await administeredServer(context)
    const { sharing, busy, state } = context.desktop
    const { failure, movedAt } = sharing.status
    if (state.runningWork.length > 0)
      throw new AppError('BUSY', `Espere terminar: ${state.runningWork.join(', ')}.`)
    // The app under another system account may be the one that serves, and would go on taking writes for a moment.
    if (failure)
      throw new AppError(
        'BUSY',
        'Feche o BIONABIO nas outras contas deste computador, ou desligue o compartilhamento, antes da mudança.',
      )
    const folder = await context.files.chooseFolder({ title: 'Pen drive ou pasta para a mudança' })
    if (!folder) return null
    const backup = await busy.during('cópia para a mudança em andamento', async () => {
      // First off the network, so that no save is acknowledged that the copy lacks.
      await server.ask({ type: 'mark-moved', at: new Date().toISOString() })
      try {
        return await askRecoveryProcess({ action: 'pack', dataDir: server.dataDir, folder, passphrase })
      } catch (error) {
        await server.ask({ type: 'mark-moved', at: movedAt })
        throw error
      }
    })
    return { folder: dirname(backup), backup: await context.files.register(backup) }
  },

  async 'sharing.cancelMove'(_args, context) {
    await (await administeredServer(context)).ask({ type: 'mark-moved', at: null })
  },
}
