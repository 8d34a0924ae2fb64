import { isDeepStrictEqual } from 'node:util'
import Store from 'electron-store'
import { z } from 'zod'
import { savedConnectionSchema } from '../../preload/channels/app.ts'
import { printerSetupSchema } from '../domain/labels/printers.ts'
import { IDLE_MINUTES, idleMinutesSchema } from '../domain/session/idle.ts'
import { knownServerSchema } from '../domain/session/server-change.ts'
import { sessionUserSchema } from '../domain/session/user.ts'
import { log } from './log.ts'

const SETTINGS_VERSION = 1

/** Each entry falls back alone, so one damaged value does not cost the others. */
const settingsSchema = z.object({
  connection: savedConnectionSchema.nullable().catch(null),
  /** What the server last said it offers, for a launch while it is out of reach or still starting. */
  lastCapabilities: z.array(z.string()).catch([]),
  /** The id of each server's database, by address or paired key; null until it has told. */
  databases: z.record(z.string(), z.string().nullable()).catch({}),
  /** Set when this computer's own database was left with records in it. */
  localRecords: z.object({ databaseId: z.string() }).nullable().catch(null),
  knownServer: knownServerSchema.nullable().catch(null),
  colorScheme: z.enum(['auto', 'light', 'dark']).catch('auto'),
  idleMinutes: idleMinutesSchema.catch(IDLE_MINUTES.default),
  updateFeedUrl: z.string().nullable().catch(null),
  labelPrinters: z.array(printerSetupSchema).catch([]),
  window: z
    .object({ width: z.int().positive(), height: z.int().positive(), maximized: z.boolean() })
    .nullable()
    .catch(null),
  session: z
    .object({ server: z.string(), user: sessionUserSchema, locked: z.boolean(), lastActiveAt: z.number() })
    .nullable()
    .catch(null),
})

export type SettingsData = z.infer<typeof settingsSchema>

export class Settings {
  readonly #store: Store
  #data: SettingsData

  constructor(dataFolder: string) {
    this.#store = new Store({ cwd: dataFolder, name: 'settings', clearInvalidConfig: true })
    this.#data = settingsSchema.parse(this.#store.store)
  }

  get<K extends keyof SettingsData>(key: K): SettingsData[K] {
    return this.#data[key]
  }

  /** Keys of a newer version are kept. On a full disk the value still holds until the app closes. */
  set<K extends keyof SettingsData>(key: K, value: SettingsData[K]): void {
    if (isDeepStrictEqual(this.#data[key], value)) return
    this.#data = { ...this.#data, [key]: value }
    try {
      const version = Math.max(SETTINGS_VERSION, Number(this.#store.get('version')) || 0)
      this.#store.set({ version, [key]: value })
    } catch (error) {
      log.error(`Could not save the setting "${key}"`, error)
    }
  }
}
