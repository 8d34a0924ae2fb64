import { createHash, scrypt } from 'node:crypto'
import type { SavedConnection } from '../../../preload/channels/app.ts'
import { AppError } from '../../domain/app-error.ts'
import {
  isRecent,
  SERVER_UNCONFIRMED,
  type KnownServer,
  type ServerChange,
} from '../../domain/session/server-change.ts'
import { pairingCodeOf } from '../../domain/sharing/pairing-code.ts'
import type { Settings } from '../settings.ts'

const UNCONFIRMED = 'O servidor deste computador mudou. Confirme o novo endereço antes de digitar sua senha.'
const OTHER_PASSWORD =
  'Esta não é a senha usada quando o servidor foi confirmado, e por isso não foi enviada. Confirme o endereço e digite-a de novo.'

export interface TypedPassword {
  email: string
  password: string
  confirmedServer?: string
}

function personKey(email: string): string {
  return createHash('sha256').update(email.trim().toLowerCase()).digest('base64url')
}

/**
 * A false server accepts any password, so whoever set it up can confirm it in a colleague's name. One byte derived from
 * the password tells the two apart 255 times in 256, and is far too little to recover a password from.
 */
function checkDigit({ email, password }: TypedPassword, { at }: ServerChange): Promise<number> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFC'), personKey(email) + at, 1, (error, key) =>
      error ? reject(error) : resolve(key.readUInt8()),
    ),
  )
}

/** A lab is not known by its database's id, which any server can claim. */
function identityOf(choice: SavedConnection): Pick<KnownServer, 'address' | 'computer'> {
  if (choice.mode === 'lab') return { address: pairingCodeOf(choice.fingerprint), computer: choice.computer }
  return { address: choice.mode === 'remote' ? choice.url : null }
}

function nameOf({ address, computer }: KnownServer): string | null {
  return computer ? `o computador ${computer}, de código ${address}` : address
}

/** Anyone at the sign-in page can change the server, so no password goes to a new one until its owner has confirmed it. */
export class ServerTrust {
  readonly #settings: Pick<Settings, 'get' | 'set'>
  #remote = false

  constructor(settings: Pick<Settings, 'get' | 'set'>) {
    this.#settings = settings
  }

  /** Call it for each server that is opened. An address that IT has `managed` needs nobody's confirmation. */
  noteServer(choice: SavedConnection | null, managed = false): void {
    this.#remote = choice?.mode === 'remote' || choice?.mode === 'lab'
    if (!choice || choice.mode === 'example') return
    const identity = identityOf(choice)
    const { address } = identity
    const known = this.#settings.get('knownServer')
    if (known?.address === address && !managed) return
    const change =
      known && address && !managed ? { previous: nameOf(known), at: new Date().toISOString() } : null
    this.#settings.set('knownServer', { ...identity, change, confirmed: {} })
  }

  get change(): ServerChange | null {
    return (this.#remote && this.#settings.get('knownServer')?.change) || null
  }

  mustConfirm(email: string): boolean {
    return (
      this.change !== null && this.#settings.get('knownServer')?.confirmed[personKey(email)] === undefined
    )
  }

  /** Throws unless the password may be sent. */
  async require(typed: TypedPassword): Promise<void> {
    const { change } = this
    const known = this.#settings.get('knownServer')
    if (!change || typed.confirmedServer === known?.address) return
    if (this.mustConfirm(typed.email)) throw new AppError(SERVER_UNCONFIRMED, UNCONFIRMED)
    if (isRecent(change) && known?.confirmed[personKey(typed.email)] !== (await checkDigit(typed, change)))
      throw new AppError(SERVER_UNCONFIRMED, OTHER_PASSWORD)
  }

  /** Call it once the server has accepted the password. */
  async remember(typed: TypedPassword): Promise<void> {
    const { change } = this
    if (!change) return
    const digit = isRecent(change) ? await checkDigit(typed, change) : 0
    const known = this.#settings.get('knownServer')
    if (known?.change?.at !== change.at) return
    const confirmed = { ...known.confirmed, [personKey(typed.email)]: digit }
    this.#settings.set('knownServer', { ...known, confirmed })
  }
}
