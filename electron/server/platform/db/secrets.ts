import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { moveIntoPlace } from './backup-folder.ts'
import { type DatabaseLocation, errorCode } from './store.ts'

export const KEY_VARIABLE = 'BIONABIO_SECRET_KEY'
const SHORTEST_KEY = 32
const CIPHER = 'aes-256-gcm'

/** Never in the database, so that neither it nor a backup gives a secret away. */
export function keyFile(location: DatabaseLocation): string {
  const configFolder = process.env.XDG_CONFIG_HOME || join(homedir(), '.config')
  return join('dataDir' in location ? location.dataDir : join(configFolder, 'bionabio'), 'secret.key')
}

export function keyFromEnvironment(): string | undefined {
  const key = process.env[KEY_VARIABLE]?.trim() || undefined
  if (key && key.length < SHORTEST_KEY)
    throw new Error(`${KEY_VARIABLE} deve ter pelo menos ${SHORTEST_KEY} caracteres aleatórios.`)
  return key
}

function keyFromFile(location: DatabaseLocation): string | undefined {
  try {
    return readFileSync(keyFile(location), 'utf8').trim() || undefined
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined
    throw error
  }
}

function createKeyFile(location: DatabaseLocation): string {
  const path = keyFile(location)
  const key = randomBytes(32).toString('base64url')
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  writeFileSync(`${path}.partial`, key, { mode: 0o600 })
  moveIntoPlace(`${path}.partial`, path)
  return key
}

function derive(key: string): Buffer {
  return Buffer.from(hkdfSync('sha256', key, '', 'bionabio secrets', 32))
}

/** The result decrypts only for the same `purpose`. The first call with no key makes the key file. */
export function encryptSecret(location: DatabaseLocation, secret: string, purpose: string): string {
  const key = keyFromEnvironment() ?? keyFromFile(location) ?? createKeyFile(location)
  const nonce = randomBytes(12)
  const cipher = createCipheriv(CIPHER, derive(key), nonce).setAAD(Buffer.from(purpose))
  const text = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()])
  return [nonce, cipher.getAuthTag(), text].map((part) => part.toString('base64url')).join('.')
}

/** Null without the key. Both places are tried, so that setting the variable later loses nothing. */
export function decryptSecret(location: DatabaseLocation, encrypted: string, purpose: string): string | null {
  const [nonce, tag, text] = encrypted.split('.').map((part) => Buffer.from(part, 'base64url'))
  for (const readKey of [keyFromEnvironment, keyFromFile]) {
    try {
      const key = readKey(location)
      if (!key || !nonce || !tag || !text) continue
      const decipher = createDecipheriv(CIPHER, derive(key), nonce, { authTagLength: 16 })
      decipher.setAAD(Buffer.from(purpose)).setAuthTag(tag)
      return Buffer.concat([decipher.update(text), decipher.final()]).toString('utf8')
    } catch {
      // Another key, or a key file that this account cannot read.
    }
  }
  return null
}
