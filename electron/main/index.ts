import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { app, dialog, Menu } from 'electron'
import { z } from 'zod'
import { AppError } from '../domain/app-error.ts'
import { apiSession } from './connection/network.ts'
import { Desktop } from './desktop.ts'
import { log, startLog } from './log.ts'
import { installMenu } from './menu.ts'
import { findPolicyFile, readPolicy, type Policy } from './policy.ts'
import { confinePages, declareScheme } from './protocol.ts'
import { loadInterface } from './window.ts'

function chooseDataFolder(policy: Policy): string {
  const folder = resolve(policy.dataFolder ?? (process.env.BIONABIO_USER_DATA || app.getPath('userData')))
  try {
    mkdirSync(folder, { recursive: true })
  } catch {
    throw new AppError('DATA_FOLDER', `Não foi possível criar a pasta de dados ${folder}.`)
  }
  app.setPath('userData', folder)
  return folder
}

async function run(dataFolder: string, policy: Policy): Promise<void> {
  confinePages()
  const desktop = new Desktop(dataFolder, policy)
  installMenu(desktop)

  app.on('second-instance', () => {
    if (desktop.window.isDestroyed()) return
    if (desktop.window.isMinimized()) desktop.window.restore()
    desktop.window.focus()
  })
  desktop.window.on('closed', () => app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void desktop.shutDown().finally(() => setImmediate(() => app.quit()))
  })

  // The rest is loaded while the other processes start. It is in place before this one can serve the page.
  const navigating = once(desktop.window.webContents, 'did-start-navigation')
  loadInterface(desktop.window, desktop.settings)
  await navigating
  const { registerIpc } = await import('./ipc/register.ts')
  registerIpc(desktop)
  apiSession()
}

async function start(): Promise<void> {
  const policy = readPolicy(findPolicyFile())
  const dataFolder = chooseDataFolder(policy)
  if (!app.requestSingleInstanceLock()) return app.quit()

  startLog(dataFolder)
  log.info(`BIONABIO ${app.getVersion()} on Electron ${process.versions.electron}`)
  process.on('uncaughtException', (error) => log.error('Uncaught exception', error))
  process.on('unhandledRejection', (error) => log.error('Unhandled rejection', error))
  z.config(z.locales.ptBR())
  app.commandLine.appendSwitch('lang', 'pt-BR')
  declareScheme()
  // Spares Electron building its own menu, which ours replaces.
  Menu.setApplicationMenu(null)
  await app.whenReady()
  await run(dataFolder, policy)
}

start().catch(async (error: unknown) => {
  const message = error instanceof Error ? error.message : String(error)
  console.error(error instanceof AppError ? message : error)
  await app.whenReady()
  dialog.showErrorBox('O BIONABIO não pôde ser iniciado', message)
  app.exit(1)
})
