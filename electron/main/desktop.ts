import { app, nativeTheme, type BrowserWindow } from 'electron'
import type { AppState } from '../../preload/app-state.ts'
import type { LabChoice } from '../../preload/channels/app.ts'
import type { Events } from '../../preload/events.ts'
import { WIRE } from '../../preload/wire.ts'
import type { RestoreNotice } from '../domain/backups/recovery.ts'
import { countUnsaved } from '../domain/field/unsent.ts'
import { BusyRegistry } from './busy.ts'
import type { Choice } from './connection/choice.ts'
import { Connection } from './connection/connection.ts'
import { DATABASE_KEY, filingOf } from './connection/databases.ts'
import { checkedAddress } from './connection/network.ts'
import { FieldCopy } from './field/field-copy.ts'
import { TripFolder } from './field/trip-folder.ts'
import { Files } from './files.ts'
import type { Folders } from './folders/choose.ts'
import { DatabasePlace } from './folders/database-place.ts'
import type { Policy } from './policy.ts'
import { proxyPassword } from './proxy/proxy-password.ts'
import { lockWhenUnattended } from './session/auto-lock.ts'
import { Drafts } from './session/drafts.ts'
import { Keychain } from './session/keychain.ts'
import { ServerTrust } from './session/server-trust.ts'
import { Session, type SignedIn } from './session/session.ts'
import { Settings } from './settings.ts'
import { startedInTray } from './sharing/autostart.ts'
import { Sharing } from './sharing/sharing.ts'
import { Updater } from './updates/updater.ts'
import { confirmCloseWhenBusy, createWindow } from './window.ts'

const UNSAVED_FORM = 'formulário não salvo'

/** The parts of the main process, wired together. Handlers reach them through their context. */
export class Desktop {
  readonly dataFolder: string
  readonly policy: Policy
  readonly settings: Settings
  readonly database: DatabasePlace
  readonly connection: Connection
  readonly field: FieldCopy
  readonly session: Session
  readonly trust: ServerTrust
  readonly drafts: Drafts
  readonly window: BrowserWindow
  readonly updater: Updater
  readonly sharing: Sharing
  readonly busy = new BusyRegistry()
  readonly files = new Files(
    () => this.window,
    () => this.session.state.locked,
  )
  readonly #keychain: Keychain
  #lastSignedIn: SignedIn | null = null
  #waitingWrites = 0
  #restored: RestoreNotice | null = null
  #releaseUnsaved: (() => void) | undefined

  constructor(folders: Folders, policy: Policy) {
    const dataFolder = folders.account
    const onChange = () => this.publish()
    const settings = new Settings(dataFolder)
    this.dataFolder = dataFolder
    this.policy = policy
    this.settings = settings
    const tripFolder = new TripFolder(folders.local)
    this.drafts = new Drafts(
      dataFolder,
      (server) => ({
        ...filingOf(settings, server),
        folder: server === DATABASE_KEY + tripFolder.trip?.databaseId ? tripFolder.draftsDir : undefined,
      }),
      folders.managed ? folders.common : null,
    )
    this.#keychain = new Keychain(dataFolder, onChange)
    proxyPassword.attach(this.#keychain, onChange)
    this.trust = new ServerTrust(settings)
    this.session = new Session({
      settings,
      trust: this.trust,
      keychain: this.#keychain,
      idleMinutes: () => this.#idleMinutes,
      hasExtras: () => this.connection.state.capabilities.length > 0,
      onChange,
    })
    this.sharing = new Sharing({
      dataFolder,
      busy: this.busy,
      window: () => this.window,
      lock: () => this.session.lock(),
    })
    this.field = new FieldCopy({
      folder: tripFolder,
      managedLab: this.#managedLab,
      server: () => (this.connection.state.mode === 'field' ? this.connection.embedded : null),
      unsavedDrafts: () =>
        this.drafts.allIn(tripFolder.draftsDir).reduce((sum, kept) => sum + countUnsaved(kept), 0),
      onChange,
    })
    this.database = new DatabasePlace(folders)
    this.connection = new Connection({
      database: this.database,
      settings,
      onChange,
      onChoice: (choice) => {
        this.#restored = null
        this.field.stop()
        // A password that the copy does not know goes on to its lab.
        this.trust.noteServer(choice?.mode === 'field' ? choice.lab : choice, policy.serverUrl !== undefined)
      },
      onEndpoint: (endpoint) => {
        void this.session.attach(endpoint)
        if (this.connection.state.mode === 'field') this.field.start()
      },
      onSharing: (status) => {
        this.sharing.note(status)
        onChange()
      },
    })
    nativeTheme.themeSource = this.#themeSource
    void this.connection.open(this.#savedChoice, this.session.resumableServer)
    this.window = createWindow(settings, startedInTray() && this.connection.state.mode === 'local')
    this.window.webContents.on('did-navigate', () => this.setUnsaved(false))
    this.busy.onChange(onChange)
    confirmCloseWhenBusy(this.window, this.busy, () => this.sharing.hideInTray())
    lockWhenUnattended(this.session, this.window.webContents)
    this.updater = new Updater({
      settings,
      policy,
      busy: this.busy,
      onChange: (state) => this.emit('updates.changed', state),
    })
  }

  get state(): AppState {
    return {
      version: app.getVersion(),
      connection: this.connection.state,
      database: this.connection.state.mode === 'local' ? this.database.state : null,
      field: this.field.state,
      session: this.session.state,
      settings: { colorScheme: this.settings.get('colorScheme'), idleMinutes: this.#idleMinutes },
      managed: {
        server: this.policy.serverUrl !== undefined,
        idleMinutes: this.policy.idleMinutes !== undefined,
      },
      proxy: proxyPassword.state,
      runningWork: this.busy.reasons.filter((reason) => reason !== UNSAVED_FORM),
      waitingForImport: this.#waitingWrites > 0,
      serverChange: this.trust.change,
      localRecords: this.connection.hasLocalRecords,
      restored: this.#restored,
      sharing: this.sharing.shownTo(this.session.state),
    }
  }

  emit<N extends keyof Events>(name: N, payload: Events[N]): void {
    // The connection opens, and reports, before there is a window.
    if (this.window && !this.window.isDestroyed()) this.window.webContents.send(WIRE.event(name), payload)
  }

  /** Tells the window the present state. */
  publish(): void {
    this.sharing.followConnection(this.connection.state)
    if (this.session.current !== this.#lastSignedIn) this.files.forgetAll()
    this.#lastSignedIn = this.session.current
    if (nativeTheme.themeSource !== this.#themeSource) nativeTheme.themeSource = this.#themeSource
    this.emit('app.state', this.state)
  }

  noteWaitingWrite(waiting: boolean): void {
    this.#waitingWrites += waiting ? 1 : -1
    this.publish()
  }

  /** Kept here, because a restore ends the sign-in, and that reloads the window. */
  noteRestore(notice: RestoreNotice | null): void {
    this.#restored = notice
    this.publish()
  }

  setUnsaved(unsaved: boolean): void {
    this.#releaseUnsaved?.()
    this.#releaseUnsaved = unsaved ? this.busy.hold(UNSAVED_FORM) : undefined
  }

  async shutDown(): Promise<void> {
    this.session.save()
    this.field.stop()
    await Promise.all([this.drafts.flush(), this.#keychain.settled(), this.connection.close()])
  }

  get #idleMinutes(): number {
    return this.policy.idleMinutes ?? this.settings.get('idleMinutes')
  }

  get #themeSource() {
    const scheme = this.settings.get('colorScheme')
    return scheme === 'auto' ? 'system' : scheme
  }

  get #savedChoice(): Choice | null {
    const { lab, folder } = this.field
    if (lab && folder.trip?.inUse) return { mode: 'field', dataDir: folder.dataDir, lab }
    return this.#managedLab ?? this.settings.get('connection')
  }

  get #managedLab(): LabChoice | null {
    const { serverUrl, allowInsecureHttp: allowInsecure = false } = this.policy
    if (serverUrl === undefined) return null
    return { mode: 'remote', url: checkedAddress(serverUrl, allowInsecure), allowInsecure }
  }
}
