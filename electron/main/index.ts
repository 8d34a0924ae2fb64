import { app, dialog, Menu } from 'electron'
import { z } from 'zod'
import { AppError } from '../domain/app-error.ts'
import { chooseFolders } from './folders/choose.ts'
import { findPolicyFile, readPolicy } from './policy.ts'
import { declareScheme } from './scheme.ts'

async function start(): Promise<void> {
  const policy = readPolicy(findPolicyFile())
  const folders = chooseFolders({
    product: app.getName(),
    userData: app.getPath('userData'),
    policyFolder: policy.dataFolder,
  })
  app.setPath('userData', folders.account)
  if (!app.requestSingleInstanceLock()) return app.quit()

  z.config(z.locales.ptBR())
  app.commandLine.appendSwitch('lang', 'pt-BR')
  declareScheme()
  // Spares Electron building its own menu, which ours replaces.
  Menu.setApplicationMenu(null)
  await app.whenReady()
  const { launch } = await import('./launch.ts')
  launch(folders, policy)
}

start().catch(async (error: unknown) => {
  const message = error instanceof Error ? error.message : String(error)
  console.error(error instanceof AppError ? message : error)
  await app.whenReady()
  dialog.showErrorBox('O BIONABIO não pôde ser iniciado', message)
  app.exit(1)
})
