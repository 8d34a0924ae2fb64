import { createHash } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { app } from 'electron'
import { removeSync } from '../../disk/retry.mjs'
import { desktopEntry } from './desktop-entry.ts'

const IN_TRAY = '--in-tray'

/** The system started the app, and nobody is waiting for its window. */
export function startedInTray(): boolean {
  return process.argv.includes(IN_TRAY)
}

/** Starts the app when this system account signs in. The entry is named after the data folder, as the keychain's are. */
export function setAutostart(on: boolean, dataFolder: string): void {
  const name = `bionabio-${createHash('sha256').update(dataFolder).digest('hex').slice(0, 12)}`
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), IN_TRAY]
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin: on, name, args })

  const path = join(app.getPath('appData'), 'autostart', `${name}.desktop`)
  if (!on) return removeSync(path)
  // An AppImage runs from a folder that is gone once it quits.
  const { APPIMAGE, BIONABIO_USER_DATA } = process.env
  const command = [
    ...(BIONABIO_USER_DATA ? ['env', `BIONABIO_USER_DATA=${dataFolder}`] : []),
    APPIMAGE ?? process.execPath,
    ...args,
    ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
  ]
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, desktopEntry(command))
}
