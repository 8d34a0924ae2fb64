import { app, BrowserWindow, dialog, nativeTheme, screen } from 'electron'
import type { BusyRegistry } from './busy.ts'
import { log } from './log.ts'
import { attachContextMenu } from './menu.ts'
import { builtFile, resourceFile } from './paths.ts'
import { APP_ORIGIN } from './protocol.ts'
import type { Settings } from './settings.ts'

const DEFAULT_SIZE = { width: 1366, height: 800, maximized: false }

export function createWindow(settings: Settings, hidden: boolean): BrowserWindow {
  const size = settings.get('window') ?? DEFAULT_SIZE
  const area = screen.getPrimaryDisplay().workAreaSize
  const window = new BrowserWindow({
    title: 'BIONABIO',
    icon: resourceFile('window-icon.png'),
    width: Math.min(size.width, area.width),
    height: Math.min(size.height, area.height),
    show: !hidden,
    minWidth: 480,
    minHeight: 480,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1f1e' : '#f5f7f6',
    webPreferences: {
      preload: builtFile('preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  })
  // Maximizing would show it.
  if (size.maximized && hidden) window.once('show', () => window.maximize())
  else if (size.maximized) window.maximize()

  window.on('close', () => {
    const { width, height } = window.getNormalBounds()
    settings.set('window', { width, height, maximized: window.isMaximized() })
  })
  const contents = window.webContents
  // The page reloads when a person leaves; 'back' must not lead the next one to their searches.
  contents.on('did-finish-load', () => contents.navigationHistory.clear())
  contents.on('render-process-gone', (_event, { reason }) => {
    log.error(`The window's process ended: ${reason}`)
    if (reason !== 'clean-exit' && reason !== 'launch-failed' && !window.isDestroyed()) contents.reload()
  })
  attachContextMenu(window)
  return window
}

export function showWindow(window: BrowserWindow): void {
  if (window.isDestroyed()) return
  if (window.isMinimized()) window.restore()
  window.show()
}

export function loadInterface(window: BrowserWindow, settings: Settings): void {
  // Someone who is still signed in starts where a sign-in would take them.
  const page = settings.get('session') ? '#/registros' : ''
  window
    .loadURL(`${APP_ORIGIN}/${page}`)
    .catch((error: unknown) => log.error('Could not load the window', error))
}

/** Asks before a person closes the window over unfinished work. A quit, as at shutdown, is not held up. */
export function confirmCloseWhenBusy(
  window: BrowserWindow,
  busy: BusyRegistry,
  hideInstead: () => boolean,
): void {
  let quitting = false
  app.on('before-quit', () => (quitting = true))
  window.on('close', (event) => {
    if (quitting) return
    if (hideInstead()) return event.preventDefault()
    if (busy.reasons.length === 0) return
    event.preventDefault()
    void dialog
      .showMessageBox(window, {
        type: 'warning',
        title: 'BIONABIO',
        message: 'Fechar o BIONABIO agora?',
        detail: `Há trabalho não concluído: ${busy.reasons.join(', ')}.`,
        buttons: ['Continuar trabalhando', 'Fechar mesmo assim'],
        defaultId: 0,
        cancelId: 0,
      })
      .then(({ response }) => response === 1 && app.quit())
  })
}
