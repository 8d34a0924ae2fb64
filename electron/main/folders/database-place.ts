/*
 * Where the embedded database lies. A new one goes to the computer's folder, where every system account opens it, even
 * two at once. One that is already in this account's folder stays there until an administrator moves it: it may roam
 * between computers, scripts may name it, and moving it lets the other accounts read it.
 */
import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { DatabaseState } from '../../../preload/app-state.ts'
import { shareFolder } from '../../disk/access.ts'
import { retireIfBlank } from '../../disk/blank-database.ts'
import { codeOf, removeSync } from '../../disk/retry.mjs'
import { holdsDatabase, refuseUnsafeFolder } from '../../disk/unsafe-folder.ts'
import { AppError } from '../../domain/app-error.ts'
import type { Folders } from './choose.ts'
import { handOver } from './hand-over.ts'
import { accountName, makeCommonFolder } from './system.ts'

/** An empty file in the computer's folder, by which an account tells the others that the database is with it. */
const NOTE = 'kept-by-'

const dataIn = (folder: string) => join(folder, 'data')

export class DatabasePlace {
  /** As of the last `prepare`. */
  state: DatabaseState | null = null
  readonly #folders: Folders
  readonly #account: string
  #mayStartAnother = false

  constructor(folders: Folders, account = accountName()) {
    this.#folders = folders
    this.#account = account
  }

  /** Where this account's embedded database is, whether or not it is in use. */
  get folder(): string {
    const { common, local } = this.#folders
    return this.#own ?? dataIn(common ?? local)
  }

  /** The folder to open. Throws an `AppError` that says why there is none just now. */
  prepare(example = false): string {
    this.state = null
    if (example) return this.#example
    const { local, managed } = this.#folders
    const common = this.#makeCommon()
    if (common) this.#retireBlanks(common)
    const own = this.#own
    const folder = own ?? dataIn(common ?? local)
    refuseUnsafeFolder(folder)
    if (common && own) this.#leaveNote(common)
    else if (common) this.#openCommon(common)
    const offer = common && own ? (holdsDatabase(dataIn(common)) ? 'switch' : 'move') : null
    const keptApartBy = common ? this.#keepers(common) : []
    this.state = { folder, allAccounts: managed || (common !== null && !own), offer, keptApartBy }
    return folder
  }

  /** For when the account that left a note is gone, or kept only a trial. */
  allowAnother(): void {
    this.#mayStartAnother = true
  }

  /**
   * Gives this account's database to the computer or, where the computer has one, leaves it for that one. Either way
   * its old folder is kept, under another name. Nothing may have it open.
   */
  async joinComputer(offer: 'move' | 'switch'): Promise<void> {
    const [own, { common }] = [this.#own, this.#folders]
    if (!own || !common || holdsDatabase(dataIn(common)) !== (offer === 'switch'))
      throw new AppError(
        'CONFLICT',
        'Outra conta acaba de mudar o banco deste computador. Nada foi alterado.',
      )
    await handOver(own, offer === 'move' ? dataIn(common) : null)
  }

  get #example(): string {
    const { account, local } = this.#folders
    const existing = join(account, 'example')
    return existsSync(existing) ? existing : join(local, 'example')
  }

  get #own(): string | undefined {
    const { account, local, managed } = this.#folders
    return managed ? undefined : [account, local].map(dataIn).find(holdsDatabase)
  }

  /** Null where this account may not make it. */
  #makeCommon(): string | null {
    const { common } = this.#folders
    try {
      if (common) makeCommonFolder(common)
      return common
    } catch {
      return null
    }
  }

  /** The other accounts that say they have a database of their own. None where the folder cannot be read. */
  #keepers(common: string): string[] {
    try {
      return readdirSync(common)
        .flatMap((name) => (name.startsWith(NOTE) ? name.slice(NOTE.length) : []))
        .filter((account) => account !== this.#account)
    } catch {
      return []
    }
  }

  #retireBlanks(common: string): void {
    const own = this.#own
    if (own) retireIfBlank(own)
    if (this.#own || (this.#keepers(common).length > 0 && !this.#mayStartAnother))
      retireIfBlank(dataIn(common))
  }

  #leaveNote(common: string): void {
    try {
      writeFileSync(join(common, NOTE + this.#account), '')
    } catch {
      // An account that cannot write there still opens its own database.
    }
  }

  #openCommon(common: string): void {
    const keepers = holdsDatabase(dataIn(common)) || this.#mayStartAnother ? [] : this.#keepers(common)
    try {
      removeSync(join(common, NOTE + this.#account))
      if (keepers.length === 0) shareFolder(dataIn(common))
    } catch (error) {
      throw new AppError(
        'DATA_FOLDER',
        `Esta conta do sistema não conseguiu gravar em ${common} (${codeOf(error)}), onde fica o banco de dados deste computador. Peça à equipe de TI a permissão para essa pasta.`,
      )
    }
    if (keepers.length > 0)
      throw new AppError(
        'DATABASE_IN_OTHER_ACCOUNT',
        `O banco de dados deste computador está na conta "${keepers.join('" ou "')}" do sistema, e só ela o abre. Naquela conta, um administrador do BIONABIO deve abrir Configurações e clicar em "Liberar para todas as contas". Depois, tente novamente aqui.`,
      )
  }
}
