import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { app, dialog, Menu } from 'electron'
import { z } from 'zod'
import { AppError } from '../domain/app-error.ts'
import { findPolicyFile, readPolicy, type Policy } from './policy.ts'
import { declareScheme } from './scheme.ts'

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

async function start(): Promise<void> {
  const policy = readPolicy(findPolicyFile())
  const dataFolder = chooseDataFolder(policy)
  if (!app.requestSingleInstanceLock()) return app.quit()

  z.config(z.locales.ptBR())
  app.commandLine.appendSwitch('lang', 'pt-BR')
  declareScheme()
  // Spares Electron building its own menu, which ours replaces.
  Menu.setApplicationMenu(null)
  await app.whenReady()
  const { launch } = await import('./launch.ts')
  launch(dataFolder, policy)
}

start().catch(async (error: unknown) => {
  const message = error instanceof Error ? error.message : String(error)
  console.error(error instanceof AppError ? message : error)
  await app.whenReady()
  dialog.showErrorBox('O BIONABIO não pôde ser iniciado', message)
  app.exit(1)
})
