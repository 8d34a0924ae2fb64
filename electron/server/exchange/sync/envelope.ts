/*
 * A message as it travels: one line of JSON that says whose it is, then frames of at most 1 MB. Each is encrypted with
 * the pair's key and bound to that line and to its place, and an empty one ends them. So a file that was changed, cut
 * short or made for another pair does not open.
 */
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'
import { z } from 'zod'
import { LATEST_VERSION } from '../../platform/db/migrate.ts'
import { type ApiError, badRequest } from '../../platform/http/errors.ts'

const FORMAT = 'bionabio-sync'
const VERSION = 1
const CIPHER = 'aes-256-gcm'
const HEADER_BYTES = 1024
const FRAME_BYTES = 2 ** 20
const TAG_BYTES = 16

const versionsSchema = z.object({ format: z.literal(FORMAT), version: z.int(), schema: z.int() })
const addressSchema = z.object({ lab: z.string(), copy: z.guid(), to: z.enum(['lab', 'copy']) })
export type Address = z.infer<typeof addressSchema>

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>

export function refusal(name: string, problem: string, code: string): ApiError {
  return badRequest(`O arquivo "${name}" ${problem} Nada foi gravado.`, code)
}

export function damaged(name: string): ApiError {
  return refusal(name, 'está danificado, ou não é um arquivo de sincronização do BIONABIO.', 'sync_damaged')
}

/** The header has a random salt, so each message has a key of its own, and a frame's number can be its nonce. */
function keyOf(pairKey: string, header: Buffer): Buffer {
  return Buffer.from(hkdfSync('sha256', pairKey, header, FORMAT, 32))
}

function uint32(value: number, bytes = 4): Buffer {
  const buffer = Buffer.alloc(bytes)
  buffer.writeUInt32BE(value, bytes - 4)
  return buffer
}

export async function* seal(address: Address, pairKey: string, content: Bytes): AsyncGenerator<Buffer> {
  const salt = randomBytes(24).toString('base64url')
  const line = JSON.stringify({ format: FORMAT, version: VERSION, schema: LATEST_VERSION, ...address, salt })
  const header = Buffer.from(`${line}\n`)
  const key = keyOf(pairKey, header)
  let number = 0
  function frame(plain: Uint8Array): Buffer {
    const cipher = createCipheriv(CIPHER, key, uint32(number++, 12))
    return Buffer.concat([uint32(plain.length), cipher.update(plain), cipher.final(), cipher.getAuthTag()])
  }
  yield header
  for await (const chunk of content)
    for (let at = 0; at < chunk.length; at += FRAME_BYTES) yield frame(chunk.subarray(at, at + FRAME_BYTES))
  yield frame(Buffer.alloc(0))
}

function parseHeader(name: string, header: Buffer): Address {
  let json: unknown
  try {
    json = JSON.parse(header.toString())
  } catch {
    throw damaged(name)
  }
  const versions = versionsSchema.safeParse(json).data
  if (versions && (versions.version > VERSION || versions.schema > LATEST_VERSION))
    throw refusal(
      name,
      'vem de uma versão mais nova do BIONABIO. Atualize o programa que o recebe.',
      'sync_newer',
    )
  const address = addressSchema.safeParse(json).data
  if (!versions || !address) throw damaged(name)
  return address
}

/** Reads the header alone. `open` gives the content, and throws at the first frame that is not right. */
export async function unseal(name: string, source: AsyncIterable<Uint8Array>) {
  const chunks = source[Symbol.asyncIterator]()
  let buffered = Buffer.alloc(0)
  async function fill(length: number): Promise<void> {
    const parts: Uint8Array[] = [buffered]
    let size = buffered.length
    while (size < length) {
      const next = await chunks.next().catch(() => Promise.reject(damaged(name)))
      if (next.done) break
      parts.push(next.value)
      size += next.value.length
    }
    if (parts.length > 1) buffered = Buffer.concat(parts)
  }
  async function take(length: number): Promise<Buffer> {
    await fill(length)
    if (buffered.length < length) throw damaged(name)
    const taken = buffered.subarray(0, length)
    buffered = buffered.subarray(length)
    return taken
  }

  await fill(HEADER_BYTES)
  const header = await take(buffered.subarray(0, HEADER_BYTES).indexOf('\n') + 1)

  async function* open(pairKey: string): AsyncGenerator<Buffer> {
    const key = keyOf(pairKey, header)
    for (let number = 0, length = 1; length > 0; number++) {
      length = (await take(4)).readUInt32BE()
      if (length > FRAME_BYTES) throw damaged(name)
      const decipher = createDecipheriv(CIPHER, key, uint32(number, 12), { authTagLength: TAG_BYTES })
      const plain = decipher.update(await take(length))
      decipher.setAuthTag(await take(TAG_BYTES))
      try {
        decipher.final()
      } catch {
        throw damaged(name)
      }
      yield plain
    }
    await fill(1)
    if (buffered.length > 0) throw damaged(name)
  }
  return { address: parseHeader(name, header), open }
}
