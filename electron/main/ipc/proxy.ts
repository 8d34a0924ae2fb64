import type { proxyChannels } from '../../../preload/channels/proxy.ts'
import { proxyPassword } from '../proxy/proxy-password.ts'
import type { Handlers } from './handler.ts'

export const proxyHandlers: Handlers<typeof proxyChannels> = {
  async 'proxy.signIn'({ address, ...login }, { desktop: { connection, updater } }) {
    await proxyPassword.signIn(address, login)
    if (connection.state.status === 'unreachable') await connection.retry()
    if (updater.state.status === 'failed') void updater.check()
  },
  'proxy.dismiss': () => proxyPassword.dismiss(),
  async 'proxy.forget'(_args, { desktop }) {
    await proxyPassword.forget()
    await desktop.updater.forgetProxy()
  },
}
