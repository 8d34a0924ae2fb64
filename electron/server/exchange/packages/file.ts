/* Writes and reads the files. One that is refused is refused here, by name, before anything is written. */
import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import { z } from 'zod'
import type { Travelling } from '../../../domain/catalogue/origin.ts'
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../../domain/imports/file-choice.ts'
import {
  FILE_KINDS,
  FILE_VERSION,
  type FileKind,
  type PackageFile,
  packageFileSchema,
  type ReplyFile,
  replyFileSchema,
} from '../../../domain/packages/files.ts'
import { errorCode } from '../../platform/db/store.ts'
import { badRequest } from '../../platform/http/errors.ts'
import type { Upload } from '../../platform/http/upload.ts'
import { wireContext } from '../../store/changes/input.ts'
import type { Db } from '../../store/visibility/find.ts'
import { readSentValues, type SentValues } from './values.ts'

const GZIP = Buffer.from([0x1f, 0x8b])

const envelopeSchema = z.object({
  format: z.string(),
  version: z.int().positive(),
  shipment: z.object({ code: z.string().max(200) }).catch({ code: '' }),
})

export async function encodeFile(kind: FileKind, content: PackageFile | ReplyFile): Promise<Buffer> {
  const json = JSON.stringify({ format: FILE_KINDS[kind].format, version: FILE_VERSION, ...content })
  if (Buffer.byteLength(json) > MAX_FILE_BYTES) throw badRequest(FILE_TOO_LARGE, 'FILE_TOO_LARGE')
  return promisify(gzip)(json)
}

function damaged({ name }: Upload, detail = ''): Error {
  return badRequest(
    `O arquivo "${name}" está danificado ou incompleto. ${detail}Peça outro a quem o enviou.`,
    'damaged_file',
  )
}

function wrongKind({ name }: Upload, what: string): Error {
  return badRequest(`O arquivo "${name}" ${what}`, 'wrong_file')
}

export function isPacked({ data }: Upload): boolean {
  return data.subarray(0, 2).equals(GZIP)
}

async function inflate(upload: Upload): Promise<unknown> {
  if (!isPacked(upload)) return null
  try {
    const text = await promisify(gunzip)(upload.data, { maxOutputLength: MAX_FILE_BYTES })
    return JSON.parse(text.toString())
  } catch (error) {
    if (error instanceof SyntaxError) return null
    throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE'
      ? badRequest(FILE_TOO_LARGE, 'FILE_TOO_LARGE')
      : damaged(upload)
  }
}

async function decodeFile<S extends z.ZodType>(kind: FileKind, schema: S, upload: Upload) {
  const json = await inflate(upload)
  const envelope = envelopeSchema.safeParse(json).data
  const code = envelope?.shipment.code
  if (envelope?.format === FILE_KINDS.reply.format && kind === 'package')
    throw wrongKind(
      upload,
      `é a resposta à remessa ${code}, e não um pacote. Abra-o na página dessa remessa.`,
    )
  if (envelope?.format === FILE_KINDS.package.format && kind === 'reply')
    throw wrongKind(
      upload,
      `é o pacote da remessa ${code}, e não uma resposta. Quem recebe os tubos o abre em Remessas.`,
    )
  if (envelope?.format !== FILE_KINDS[kind].format)
    throw wrongKind(
      upload,
      kind === 'package'
        ? 'não é um pacote de remessa do BIONABIO.'
        : 'não é uma resposta salva pelo BIONABIO.',
    )
  if (envelope.version > FILE_VERSION)
    throw badRequest(
      `O arquivo "${upload.name}" foi salvo por uma versão mais nova do BIONABIO. Atualize esta instalação para abri-lo.`,
      'newer_file',
    )
  const content = schema.safeParse(json)
  if (!content.success) throw damaged(upload)
  return content.data
}

/** Every value goes through the catalogue's parser and rules, as an import's does. */
async function valueReader(db: Db, upload: Upload) {
  const context = await wireContext(db)
  return (entity: Travelling, rows: readonly { values: SentValues }[]) => {
    for (const row of rows) {
      const { values, problem } = readSentValues(entity, row.values, context)
      if (problem) throw damaged(upload, `${problem.replace(/\.$/, '')}. `)
      row.values = values
    }
  }
}

export async function readPackageFile(db: Db, upload: Upload): Promise<PackageFile> {
  const file = await decodeFile('package', packageFileSchema, upload)
  const read = await valueReader(db, upload)
  read('host', file.hosts)
  read('sample', file.samples)
  read('aliquot', file.tubes)
  read('diagnosis', file.tests ?? [])
  const hosts = new Set(file.hosts.map(({ uuid }) => uuid))
  const samples = new Set(file.samples.map(({ uuid }) => uuid))
  const sampleOfTube = new Map(file.tubes.map(({ uuid, sample }) => [uuid, sample]))
  const whole =
    file.samples.every(({ host }) => hosts.has(host)) &&
    file.tubes.every(({ sample }) => samples.has(sample)) &&
    new Set(file.tubes.flatMap(({ values }) => (values.tube_id ? String(values.tube_id) : []))).size ===
      file.tubes.length &&
    (file.tests ?? []).every(({ sample, tube }) =>
      tube ? sampleOfTube.get(tube) === sample : samples.has(sample),
    )
  if (!whole) throw damaged(upload)
  return file
}

export async function readReplyFile(db: Db, upload: Upload): Promise<ReplyFile> {
  const file = await decodeFile('reply', replyFileSchema, upload)
  const read = await valueReader(db, upload)
  read('diagnosis', file.results ?? [])
  return file
}
