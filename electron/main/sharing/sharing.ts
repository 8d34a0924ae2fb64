import { app, type BrowserWindow, dialog, Menu, nativeImage, powerSaveBlocker, Tray } from 'electron'
import type { ConnectionState, SessionState } from '../../../preload/app-state.ts'
import { generalError } from '../../domain/app-error.ts'
import { describeConnected, NOT_SHARING, type SharingStatus } from '../../domain/sharing/status.ts'
import type { BusyRegistry } from '../busy.ts'
import { log } from '../log.ts'
import { resourceFile } from '../paths.ts'
import { showWindow } from '../window.ts'
import { setAutostart, startedInTray } from './autostart.ts'

interface Dependencies {
  dataFolder: string
  busy: BusyRegistry
  window(): BrowserWindow
  lock(): void
}

interface Interruption {
  question: string
  consequence: string
  button: string
}

/** What this computer does for the others while it shares: it stays open in the tray, awake, and starts by itself. */
export class Sharing {
  status = NOT_SHARING
  readonly #dependencies: Dependencies
  #duty: { tray: Tray; awake: number } | null = null
  /** Until it is known whether the system was right to start the app. */
  #unconfirmed = startedInTray()
  #toldOfTray = false

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies
  }

  /** Takes the embedded server's word. Null when its process has ended, as for a restore, which ends no duty. */
  note(told: SharingStatus | null): void {
    if (!told && !this.#duty) return
    const status = told ?? { ...this.status, shared: null }
    this.status = status
    if (status.enabled) this.#duty ??= this.#begin()
    else if (this.#duty || this.#unconfirmed) this.#end()
    this.#unconfirmed = false
    const activity = status.shared ? 'compartilhando na rede' : 'o compartilhamento está parado'
    this.#duty?.tray.setToolTip(`BIONABIO: ${activity}`)
  }

  /** The code and who is connected are for an administrator at an unlocked screen. */
  shownTo({ user, locked }: SessionState): SharingStatus {
    return user?.is_staff && !locked ? this.status : { ...this.status, shared: null }
  }

  followConnection({ mode, status }: ConnectionState): void {
    if (mode && mode !== 'local') this.note(NOT_SHARING)
    else if (status === 'failed') this.#reveal()
  }

  /** False when there is nothing to stay open for. Whoever closes the window means to leave, so it locks. */
  hideInTray(): boolean {
    if (!this.#duty) return false
    this.#dependencies.lock()
    this.#dependencies.window().hide()
    if (!this.#toldOfTray && process.platform === 'win32')
      this.#duty.tray.displayBalloon({
        title: 'O BIONABIO continua aberto',
        content: 'Os outros computadores usam os dados deste. Para abrir a janela, clique neste ícone.',
      })
    this.#toldOfTray = true
    return true
  }

  /** Says who is connected, and throws CANCELLED unless the person goes on. With nothing shared, it asks nothing. */
  async requireConsent(interruption: Interruption): Promise<void> {
    if (this.status.shared && !(await this.#ask(interruption))) throw generalError('CANCELLED')
  }

  async quit(): Promise<void> {
    if (!this.#duty) return this.#dependencies.window().close()
    const { reasons } = this.#dependencies.busy
    const unfinished = reasons.length > 0 ? `\n\nHá trabalho não concluído aqui: ${reasons.join(', ')}.` : ''
    const confirmed = await this.#ask({
      question: 'Fechar o BIONABIO e parar de compartilhar?',
      consequence: `Os outros computadores não consultam nem salvam nada até que ele seja aberto de novo.${unfinished}`,
      button: 'Fechar mesmo assim',
    })
    if (confirmed) app.quit()
  }

  async #ask({ question, consequence, button }: Interruption): Promise<boolean> {
    this.#show()
    const { shared } = this.status
    const { response } = await dialog.showMessageBox(this.#dependencies.window(), {
      type: 'warning',
      title: 'BIONABIO',
      message: question,
      detail: shared ? `${describeConnected(shared.connected)}\n\n${consequence}` : consequence,
      buttons: ['Continuar compartilhando', button],
      defaultId: 0,
      cancelId: 0,
    })
    return response === 1
  }

  #show(): void {
    showWindow(this.#dependencies.window())
  }

  /** At launch the window is made later in this turn. */
  #reveal(): void {
    setImmediate(() => {
      const window = this.#dependencies.window()
      if (!window.isDestroyed() && !window.isVisible()) window.show()
    })
  }

  #begin(): { tray: Tray; awake: number } {
    const tray = new Tray(nativeImage.createFromPath(resourceFile('window-icon.png')).resize({ width: 32 }))
    tray.on('click', () => this.#show())
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: 'Abrir o BIONABIO', click: () => this.#show() },
        { type: 'separator' },
        { label: 'Fechar e parar de compartilhar…', click: () => void this.quit() },
      ]),
    )
    this.#setAutostart(true)
    // The screen may still turn off.
    return { tray, awake: powerSaveBlocker.start('prevent-app-suspension') }
  }

  #end(): void {
    this.#setAutostart(false)
    this.#duty?.tray.destroy()
    if (this.#duty) powerSaveBlocker.stop(this.#duty.awake)
    this.#duty = null
    this.#reveal()
  }

  #setAutostart(on: boolean): void {
    try {
      setAutostart(on, this.#dependencies.dataFolder)
    } catch (error) {
      log.error('Could not change whether the app starts with the system', error)
    }
  }
}
