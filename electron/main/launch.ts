import { app } from 'electron'
import { Desktop } from './desktop.ts'
import type { Folders } from './folders/choose.ts'
import { registerIpc } from './ipc/register.ts'
import { log, startLog } from './log.ts'
import { installMenu } from './menu.ts'
import { removeOpenedCopies } from './opened-copies.ts'
import type { Policy } from './policy.ts'
import { confinePages } from './protocol.ts'
import { loadInterface, showWindow } from './window.ts'

/** All that follows Electron's `ready`. */
export function launch(folders: Folders, policy: Policy): void {
  startLog(folders.account)
  log.info(`BIONABIO ${app.getVersion()} on Electron ${process.versions.electron}`)
  process.on('uncaughtException', (error) => log.error('Uncaught exception', error))
  process.on('unhandledRejection', (error) => log.error('Unhandled rejection', error))

  confinePages()
  const desktop = new Desktop(folders, policy)
  registerIpc(desktop)
  loadInterface(desktop.window, desktop.settings)
  installMenu(desktop)
  setImmediate(removeOpenedCopies)
  app.once('quit', removeOpenedCopies)

  app.on('second-instance', () => showWindow(desktop.window))
  desktop.window.on('closed', () => app.quit())
  // Loading electron-store takes these signals from Electron, and would end the process with drafts unsaved.
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'])
    process.removeAllListeners(signal).on(signal, () => app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void desktop.shutDown().finally(() => setImmediate(() => app.quit()))
  })
}
