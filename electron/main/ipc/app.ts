import { shell } from 'electron'
import type { appChannels } from '../../../preload/channels/app.ts'
import { createApi } from '../../client/api.ts'
import { probeServer } from '../../client/session.ts'
import { memoryTokenStore } from '../../client/token-store.ts'
import { AppError, generalError } from '../../domain/app-error.ts'
import { passwordProblems } from '../../domain/passwords.ts'
import { checkedAddress, routeTo } from '../connection/network.ts'
import type { Desktop } from '../desktop.ts'
import { openLink } from '../links.ts'
import { log, logFile } from '../log.ts'
import { refuseIfManaged, requireFreeChoice, switchTo } from './choice.ts'
import type { Handlers } from './handler.ts'

function probe(url: string, signal: AbortSignal) {
  return probeServer(createApi({ ...routeTo(url), tokens: memoryTokenStore() }).with({ signal }))
}

function authorOf({ session }: Desktop) {
  if (!session.current) throw generalError('AUTH_ERROR', 401)
  return session.current
}

export const appHandlers: Handlers<typeof appChannels> = {
  'app.state': (_args, { desktop }) => desktop.state,
  'app.openLink': ({ url }) => openLink(url),
  'app.showLog': (_args, { desktop }) => shell.showItemInFolder(logFile(desktop.dataFolder)),
  'app.reportError': ({ message }) => log.error(`[window] ${message}`),
  'app.setUnsaved': ({ unsaved }, { desktop }) => desktop.setUnsaved(unsaved),

  async 'connection.test'({ url }, { desktop, signal }) {
    requireFreeChoice(desktop)
    // The test sends no credential, so plain HTTP needs no consent yet.
    return { version: (await probe(checkedAddress(url, true), signal)).version }
  },

  async 'connection.choose'(choice, { desktop, signal }) {
    requireFreeChoice(desktop)
    if (choice.mode === 'remote') {
      choice.url = checkedAddress(choice.url, choice.allowInsecure)
      desktop.settings.set('lastCapabilities', (await probe(choice.url, signal)).capabilities)
    }
    await switchTo(desktop, choice)
  },

  'connection.retry': (_args, { desktop }) => desktop.connection.retry(),

  async 'connection.createFirstAdmin'(admin, { desktop }) {
    const problems = passwordProblems(admin.password)
    if (problems.length > 0)
      throw new AppError('VALIDATION_ERROR', problems.join('\n'), { fields: { password: problems } })
    await desktop.connection.createFirstAdmin(admin)
    await desktop.session
      .signIn(admin.email, admin.password)
      .finally(() => desktop.connection.markAdminCreated())
  },

  'settings.setColorScheme'(scheme, { desktop }) {
    desktop.settings.set('colorScheme', scheme)
    desktop.publish()
  },

  'settings.setIdleMinutes'(minutes, { desktop }) {
    refuseIfManaged(desktop.state.managed.idleMinutes)
    desktop.settings.set('idleMinutes', minutes)
    desktop.publish()
  },

  'files.showInFolder': ({ id }, { files }) => files.showInFolder(id),

  'workstationDrafts.read': ({ key }, { desktop }) => desktop.drafts.read(authorOf(desktop), key),
  'workstationDrafts.write': ({ key, value }, { desktop }) =>
    desktop.drafts.write(authorOf(desktop), key, value),
}
