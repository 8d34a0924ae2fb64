import type { updatesChannels } from '../../../preload/channels/updates.ts'
import { fetchCurrentUser } from '../../client/session.ts'
import { AppError } from '../../domain/app-error.ts'
import type { Handlers } from './handler.ts'

export const updatesHandlers: Handlers<typeof updatesChannels> = {
  'updates.state': (_args, { desktop }) => desktop.updater.state,
  'updates.check': (_args, { desktop }) => void desktop.updater.check(),
  async 'updates.install'(_args, { desktop }) {
    await desktop.sharing.requireConsent({
      question: 'Reiniciar e atualizar agora?',
      consequence: 'Os outros computadores esperam até o BIONABIO abrir de novo, e continuam sozinhos.',
      button: 'Reiniciar e atualizar',
    })
    desktop.updater.install()
  },
  async 'updates.setFeed'(address, { api, desktop }) {
    // Anyone can be the example data's administrator.
    if (desktop.connection.state.mode === 'example' || !(await fetchCurrentUser(api)).is_staff) {
      throw new AppError('FORBIDDEN', 'Apenas um administrador pode alterar o endereço das atualizações.')
    }
    desktop.updater.setFeed(address || null)
  },
}
