import { createHash, createPublicKey } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createSecureContext } from 'node:tls'
import { AppError } from '../../../domain/app-error.ts'
import { pairingCodeOf } from '../../../domain/sharing/pairing-code.ts'
import { moveIntoPlace } from '../db/backup-folder.ts'
import { keyFile } from '../db/secrets.ts'
import { type DatabaseLocation, errorCode } from '../db/store.ts'

/** The private key and its certificate. Never in the database: whoever found a backup could then pose as the lab. */
export function sharingKeyFile(location: DatabaseLocation): string {
  return join(dirname(keyFile(location)), 'sharing.pem')
}

async function createKey(path: string): Promise<void> {
  const { generate } = await import('selfsigned')
  // Trust rests on the key alone, so no date may end it: not the years, nor a workstation's wrong clock.
  const made = await generate([{ name: 'commonName', value: 'BIONABIO' }], {
    keyType: 'ec',
    curve: 'P-256',
    algorithm: 'sha256',
    notBeforeDate: new Date('2000-01-01'),
    notAfterDate: new Date('2199-12-31'),
  })
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  writeFileSync(`${path}.partial`, `${made.private.trim()}\n${made.cert.trim()}\n`, { mode: 0o600 })
  moveIntoPlace(`${path}.partial`, path)
}

/** Makes the key at first use. One that cannot be read is never replaced, since every workstation would have to pair again. */
export async function loadSharingKey(
  location: DatabaseLocation,
): Promise<{ pem: string; pairingCode: string }> {
  const path = sharingKeyFile(location)
  if (!existsSync(path)) await createKey(path)
  try {
    const pem = readFileSync(path, 'utf8')
    createSecureContext({ key: pem, cert: pem })
    const publicKey = createPublicKey(pem).export({ type: 'spki', format: 'der' })
    return { pem, pairingCode: pairingCodeOf(createHash('sha256').update(publicKey).digest('hex')) }
  } catch (error) {
    throw new AppError(
      'SHARING_KEY',
      /^(EACCES|EPERM|EBUSY)$/.test(errorCode(error))
        ? `Não foi possível ler a chave do compartilhamento, ${path}. Confira as permissões do arquivo.`
        : `A chave do compartilhamento, ${path}, está danificada. Apague o arquivo para que outra seja criada; os outros computadores terão de digitar o novo código de pareamento.`,
    )
  }
}
