import { Mutex } from 'async-mutex'
import { app } from 'electron'
import type { AppUpdater } from 'electron-updater'
import type { UpdateState } from '../../../preload/channels/updates.ts'
import { AppError } from '../../domain/app-error.ts'
import { FEED_RULE, isSafeFeed } from '../../domain/updates/feed.ts'
import type { BusyRegistry } from '../busy.ts'
import { log } from '../log.ts'
import type { Policy } from '../policy.ts'
import { proxyPassword } from '../proxy/proxy-password.ts'
import type { Settings } from '../settings.ts'

/** The first check waits until the window is up. */
const FIRST_CHECK_MS = 3000
const DAY_MS = 24 * 3_600_000

interface Dependencies {
  settings: Settings
  policy: Policy
  busy: BusyRegistry
  onChange(state: UpdateState): void
}

type Progress = Pick<UpdateState, 'status' | 'version' | 'percent' | 'failure'>

const UNCHECKED: Progress = { status: 'checking', version: null, percent: 0, failure: null }

function describeFailure(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error)
  if (/checksum mismatch|not signed by/i.test(text))
    return 'O arquivo baixado não confere com o anunciado, e foi descartado.'
  if (text.includes('ERR_BLOCKED_BY_CLIENT')) return FEED_RULE
  if (text.includes('ENOSPC')) return 'Não há espaço em disco para baixar a atualização.'
  return 'Não foi possível consultar ou baixar a atualização. Verifique a conexão e o endereço.'
}

/** Checks at start and daily, and downloads by itself. It installs only when asked, and never over unfinished work. */
export class Updater {
  readonly #dependencies: Dependencies
  #engine: AppUpdater | undefined
  #progress = UNCHECKED
  readonly #checks = new Mutex()

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies
    dependencies.busy.onChange(() => this.#update({}))
    setTimeout(() => void this.check(), FIRST_CHECK_MS).unref()
    setInterval(() => void this.check(), DAY_MS).unref()
  }

  get state(): UpdateState {
    const { policy, settings, busy } = this.#dependencies
    const feedUrl = (policy.updateFeedUrl ?? settings.get('updateFeedUrl')) || null
    const status = !app.isPackaged ? 'unsupported' : feedUrl ? this.#progress.status : 'off'
    return {
      ...this.#progress,
      status,
      feedUrl,
      managed: policy.updateFeedUrl !== undefined,
      busy: busy.reasons,
    }
  }

  setFeed(address: string | null): void {
    if (this.state.managed)
      throw new AppError('FORBIDDEN', 'O endereço das atualizações foi definido pela equipe de TI.')
    this.#dependencies.settings.set('updateFeedUrl', address)
    this.#update(UNCHECKED)
    void this.check()
  }

  /** One at a time. It never rejects: a failure is part of the state. */
  check(): Promise<void> {
    return this.#checks.runExclusive(() =>
      this.#fetchUpdate().catch((error: unknown) => {
        log.warn('The update check failed', error)
        this.#update({ status: 'failed', failure: describeFailure(error) })
      }),
    )
  }

  /** Updates have a network session of their own, which remembers the password apart. */
  async forgetProxy(): Promise<void> {
    await this.#engine?.netSession.clearAuthCache()
  }

  install(): void {
    const { status, busy } = this.state
    if (status !== 'ready' || !this.#engine)
      throw new AppError('NO_UPDATE', 'Não há atualização pronta para instalar.')
    if (busy.length > 0) throw new AppError('BUSY', `Não é possível reiniciar agora: ${busy.join(', ')}.`)
    let refused = false
    const onError = (): void => void (refused = true)
    this.#engine.once('error', onError).quitAndInstall(true, true)
    this.#engine.off('error', onError)
    if (refused)
      throw new AppError(
        'UPDATE_FAILED',
        'Não foi possível instalar a atualização. Ela pode exigir a senha de administrador do computador.',
      )
  }

  async #fetchUpdate(): Promise<void> {
    const { status, feedUrl } = this.state
    if (!feedUrl || status === 'unsupported' || status === 'ready') return
    if (!isSafeFeed(feedUrl)) return this.#update({ status: 'failed', failure: FEED_RULE })
    this.#update(UNCHECKED)
    const engine = (this.#engine ??= await this.#loadEngine())
    const answerProxy = proxyPassword.answerFor(feedUrl, true)
    engine.removeAllListeners('login').on('login', (asker, reply) => {
      // Electron's own callback, which gives up when it is called with nothing.
      const giveUp = reply as () => void
      if (!asker.isProxy) return giveUp()
      void answerProxy(asker).then((login) => (login ? reply(login.username, login.password) : giveUp()))
    })
    engine.setFeedURL({ provider: 'generic', url: feedUrl })
    const found = await engine.checkForUpdates()
    if (!found?.isUpdateAvailable) return this.#update({ status: 'current' })
    this.#update({ status: 'downloading', version: found.updateInfo.version })
    await engine.downloadUpdate()
    // What came from a feed that was replaced meanwhile is not offered.
    if (this.state.feedUrl === feedUrl) this.#update({ status: 'ready' })
  }

  async #loadEngine(): Promise<AppUpdater> {
    const { autoUpdater: engine } = (await import('electron-updater')).default
    engine.logger = {
      info: (text) => log.info(`[updates] ${text}`),
      warn: (text) => log.warn(`[updates] ${text}`),
      error: (text) => log.warn(`[updates] ${text}`),
    }
    engine.autoDownload = false
    engine.autoInstallOnAppQuit = false
    engine.allowDowngrade = false
    engine.disableWebInstaller = true
    // A redirect, or a file's address in the feed, obeys the same rule as the feed.
    engine.netSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isSafeFeed(url) }))
    engine.on('download-progress', ({ percent }) => this.#update({ percent }))
    return engine
  }

  #update(change: Partial<Progress>): void {
    this.#progress = { ...this.#progress, ...change }
    this.#dependencies.onChange(this.state)
  }
}
