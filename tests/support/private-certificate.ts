import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { generate } from 'selfsigned'

/** A certificate for 127.0.0.1 that only its own file, written in `folder`, vouches for. */
export async function privateCertificate(folder: string) {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'Autoridade Fictícia' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] },
    ],
  })
  const file = join(folder, 'authority.pem')
  writeFileSync(file, cert)
  return { tls: { cert, key }, file }
}
