/*
 * The one field copy that this system account may hold. It lies apart from any other database, and says itself whether
 * it is in use: the settings roam between computers, and the copy does not.
 *
 *   field/trip.json   its lab, and what it had not sent when it was last left
 *   field/data/       its database
 *   field/drafts/     what was typed in it and not saved
 */
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { labChoiceSchema } from '../../../preload/channels/app.ts'
import { writeFileAtomically } from '../../client/atomic-file.ts'
import { retiredName } from '../../disk/blank-database.ts'
import { remove, rename } from '../../disk/retry.mjs'
import { holdsDatabase, refuseUnsafeFolder } from '../../disk/unsafe-folder.ts'
import { unsentSchema } from '../../domain/field/unsent.ts'
import { log } from '../log.ts'

const tripSchema = z.object({
  lab: labChoiceSchema,
  labId: z.string(),
  databaseId: z.string(),
  inUse: z.boolean(),
  unsent: unsentSchema.nullable(),
})

export type Trip = z.infer<typeof tripSchema>

export class TripFolder {
  trip: Trip | null
  readonly dataDir: string
  readonly draftsDir: string
  readonly #folder: string
  readonly #file: string

  constructor(localFolder: string) {
    this.#folder = join(localFolder, 'field')
    this.#file = join(this.#folder, 'trip.json')
    this.dataDir = join(this.#folder, 'data')
    this.draftsDir = join(this.#folder, 'drafts')
    this.trip = existsSync(this.#file) && holdsDatabase(this.dataDir) ? this.#read() : null
  }

  /** Makes room for a new copy. Whatever an interrupted one left there is kept. */
  async prepare(): Promise<void> {
    if (existsSync(this.#folder)) await this.setAside()
    refuseUnsafeFolder(this.dataDir)
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
  }

  async write(trip: Trip): Promise<void> {
    await writeFileAtomically(this.#file, JSON.stringify(trip))
    this.trip = trip
  }

  async update(change: Partial<Trip>): Promise<void> {
    if (this.trip) await this.write({ ...this.trip, ...change })
  }

  /** Gives the name that the folder is kept under. */
  async setAside(): Promise<string> {
    const kept = retiredName(this.#folder)
    await rename(this.#folder, kept)
    this.trip = null
    return kept
  }

  /** Renamed first, so that a file held by an antivirus leaves no half of a copy in use. */
  async erase(): Promise<void> {
    await remove(await this.setAside(), { recursive: true })
  }

  #read(): Trip | null {
    try {
      return tripSchema.parse(JSON.parse(readFileSync(this.#file, 'utf8')))
    } catch (error) {
      log.error(`The field copy in ${this.#folder} could not be read, and was left as it is`, error)
      return null
    }
  }
}
