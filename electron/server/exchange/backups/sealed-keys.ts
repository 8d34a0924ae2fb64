/* The keys that no backup holds, in a file of their own beside one, under a passphrase. */
import { createCipheriv, createDecipheriv, randomBytes, scryptSync } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { moveIntoPlace, shortId } from '../../platform/db/backup-folder.ts'
import { databaseIdOf, inspect } from '../../platform/db/inspect.ts'
import { sharingStateSchema } from '../../platform/sharing/state.ts'

const CIPHER = 'aes-256-gcm'
const COST = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 }

const bytes = z.base64().transform((text) => Buffer.from(text, 'base64'))
const sealedSchema = z.object({
  version: z.literal(1),
  salt: bytes,
  nonce: bytes,
  tag: bytes,
  content: bytes,
})

const keysSchema = z.object({
  sharing_key: z.string().nullable(),
  secret_key: z.string().nullable(),
  sharing: sharingStateSchema,
})

export type Keys = z.infer<typeof keysSchema>

/** Named after the database, as the pool of attachments is, so that it is found beside a backup that was renamed. */
export function sealedKeysFile(backup: string): string {
  return join(dirname(backup), `bionabio-${shortId(inspect(backup, databaseIdOf))}-chaves.json`)
}

function derive(passphrase: string, salt: Buffer): Buffer {
  return scryptSync(passphrase.trim().normalize('NFC'), salt, 32, COST)
}

export function sealKeys(backup: string, keys: Keys, passphrase: string): void {
  const [salt, nonce] = [randomBytes(16), randomBytes(12)]
  const cipher = createCipheriv(CIPHER, derive(passphrase, salt), nonce)
  cipher.setAAD(Buffer.from(inspect(backup, databaseIdOf)))
  const content = Buffer.concat([cipher.update(JSON.stringify(keys), 'utf8'), cipher.final()])
  const parts = Object.entries({ salt, nonce, tag: cipher.getAuthTag(), content })
  const sealed = {
    version: 1,
    ...Object.fromEntries(parts.map(([name, part]) => [name, part.toString('base64')])),
  }
  const path = sealedKeysFile(backup)
  writeFileSync(`${path}.partial`, JSON.stringify(sealed, null, 2), { mode: 0o600 })
  moveIntoPlace(`${path}.partial`, path)
}

function readSealed(path: string): z.output<typeof sealedSchema> {
  try {
    return sealedSchema.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch (cause) {
    throw new Error(`O arquivo das chaves, ${path}, falta ou está danificado. Nada foi alterado.`, { cause })
  }
}

export function unsealKeys(backup: string, passphrase: string): Keys {
  const { salt, nonce, tag, content } = readSealed(sealedKeysFile(backup))
  const [key, databaseId] = [derive(passphrase, salt), inspect(backup, databaseIdOf)]
  try {
    const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: 16 })
    decipher.setAAD(Buffer.from(databaseId)).setAuthTag(tag)
    return keysSchema.parse(
      JSON.parse(Buffer.concat([decipher.update(content), decipher.final()]).toString()),
    )
  } catch (cause) {
    throw new Error('A frase secreta não confere. Maiúsculas e acentos contam. Nada foi alterado.', { cause })
  }
}
