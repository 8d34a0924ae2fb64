import { createHash } from 'node:crypto'
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Mutex } from 'async-mutex'
import { z } from 'zod'
import { renameSync } from '../../disk/retry.mjs'
import { writeFileAtomically } from '../../client/atomic-file.ts'
import { AppError } from '../../domain/app-error.ts'
import { userKey } from '../../domain/session/user.ts'
import { log } from '../log.ts'
import type { SignedIn } from './session.ts'

const SAVE_DELAY_MS = 400
const MAX_DRAFT_CHARACTERS = 2_000_000
const fileSchema = z.record(z.string(), z.unknown())

type Author = Pick<SignedIn, 'server' | 'user'>

/** With `folder`, the server's drafts lie there, and it sees no others. */
type Filing = (server: string) => { database: string; addresses: string[]; folder?: string }

function isWritable(file: string): boolean {
  try {
    closeSync(openSync(file, 'r+'))
    return true
  } catch {
    return false
  }
}

/** What each person has typed and not yet saved, in one file per person and database. */
export class Drafts {
  readonly #folder: string
  readonly #filing: Filing
  readonly #shared: string | null
  readonly #loaded = new Map<string, Map<string, unknown>>()
  readonly #changed = new Set<string>()
  #timer: NodeJS.Timeout | undefined
  readonly #saving = new Mutex()

  /** `policyFolder` may hold drafts that were begun under this system account, while all accounts used one profile. */
  constructor(dataFolder: string, filing: Filing, policyFolder: string | null = null) {
    this.#shared = policyFolder && join(policyFolder, 'drafts')
    this.#filing = filing
    this.#folder = join(dataFolder, 'drafts')
  }

  read(author: Author, key: string): unknown {
    return this.#load(this.#fileOf(author)).get(key) ?? null
  }

  write(author: Author, key: string, value: unknown): void {
    const text = JSON.stringify(value ?? null)
    if (text.length > MAX_DRAFT_CHARACTERS)
      throw new AppError('DRAFT_TOO_LARGE', 'O rascunho é grande demais para ser guardado neste computador.')
    const file = this.#fileOf(author)
    if (text === 'null') this.#load(file).delete(key)
    else this.#load(file).set(key, JSON.parse(text))
    this.#changed.add(file)
    this.#timer ??= setTimeout(() => void this.flush(), SAVE_DELAY_MS)
  }

  /** What each person keeps in a server's own folder. */
  allIn(folder: string): ReadonlyMap<string, unknown>[] {
    const stored = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : []
    const changed = [...this.#changed].filter((file) => dirname(file) === folder)
    return [...new Set([...stored.map((name) => join(folder, name)), ...changed])].map((file) =>
      this.#load(file),
    )
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer)
    this.#timer = undefined
    return this.#saving.runExclusive(async () => {
      for (const file of [...this.#changed]) await this.#save(file)
    })
  }

  async #save(file: string): Promise<void> {
    this.#changed.delete(file)
    try {
      mkdirSync(dirname(file), { recursive: true })
      await writeFileAtomically(file, JSON.stringify(Object.fromEntries(this.#load(file))), { mode: 0o600 })
    } catch (error) {
      this.#changed.add(file)
      log.error('Could not save drafts', error)
    }
  }

  /** A file that was begun under an address goes on being used, so that nothing is ever moved or merged. */
  #fileOf({ server, user }: Author): string {
    const { database, addresses, folder: own } = this.#filing(server)
    if (own) return this.#fileUnder(own, database, user)
    const filesIn = (folder: string | null) =>
      folder ? [server, database, ...addresses].map((key) => this.#fileUnder(folder, key, user)) : []
    return (
      filesIn(this.#folder).find((file) => this.#loaded.get(file)?.size || existsSync(file)) ??
      filesIn(this.#shared).find((file) => this.#loaded.get(file)?.size || isWritable(file)) ??
      this.#fileUnder(this.#folder, database, user)
    )
  }

  #fileUnder(folder: string, key: string, user: Author['user']): string {
    const name = createHash('sha256')
      .update(JSON.stringify([key, userKey(user)]))
      .digest('hex')
    return join(folder, `${name.slice(0, 32)}.json`)
  }

  #load(file: string): Map<string, unknown> {
    const known = this.#loaded.get(file)
    if (known) return known
    let entries: [string, unknown][] = []
    if (existsSync(file)) {
      const text = readFileSync(file, 'utf8')
      try {
        entries = Object.entries(fileSchema.parse(JSON.parse(text)))
      } catch {
        log.error('A drafts file is damaged, and was set aside')
        renameSync(file, `${file}.damaged`)
      }
    }
    const drafts = new Map(entries)
    this.#loaded.set(file, drafts)
    return drafts
  }
}
