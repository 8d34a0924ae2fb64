import { existsSync } from 'node:fs'
import { join, parse } from 'node:path'
import { Readable } from 'node:stream'
import { ZipFile } from 'yazl'
import { z } from 'zod'
import { remove } from '../disk/retry.mjs'
import { AppError } from '../domain/app-error.ts'
import { EXPORT_FORMATS, exportStem } from '../domain/exports/formats.ts'
import {
  type ExportJob,
  type ExportProgress,
  type ExportRequest,
  isUnfinished,
} from '../domain/exports/schemas.ts'
import { today } from '../domain/parse/date.ts'
import type { Api } from './api.ts'
import { type FileContent, refuseIfOpen, writeFileAtomically } from './atomic-file.ts'
import { reword } from './errors.ts'
import type { Download } from './replies.ts'

const NOT_IMPLEMENTED = 'Funcionalidade de export ainda não implementada no backend.'
const LONGEST_TASK_REPLY = 16 * 1024

const taskReplySchema = z.object({ task_id: z.union([z.string(), z.number()]) })

export interface Transfer {
  signal?: AbortSignal
  onProgress?: (progress: ExportProgress) => void
}

export interface SavedPaths {
  paths: string[]
  notes: string[]
}

/** The save dialog confirmed one name, so a file beside it takes a name that is free. */
function freePathBeside(path: string, suffix: string): string {
  const { dir, name, ext } = parse(path)
  for (let copy = 1; ; copy++) {
    const candidate = join(dir, `${name}${suffix}${copy > 1 ? ` (${copy})` : ''}${ext}`)
    if (!existsSync(candidate)) return candidate
  }
}

/** Saves a finished job at `path`, or its several files beside it. A failure leaves none of them. */
export async function saveExportJob(
  api: Api,
  job: ExportJob,
  path: string,
  { signal, onProgress }: Transfer = {},
): Promise<SavedPaths> {
  const total = job.files.reduce((sum, { size }) => sum + size, 0)
  const files = job.compressed
    ? [{ suffix: '', file: undefined }]
    : job.files.map(({ suffix }, file) => ({ suffix, file }))
  const paths: string[] = []
  let saved = 0
  try {
    // Backwards: only the first can replace a file, and by then nothing else can fail.
    for (const { suffix, file } of files.reverse()) {
      const target = suffix ? freePathBeside(path, suffix) : path
      const content = lazily(
        async () => (await api.download('exports.download', { id: job.id, file })).stream,
      )
      const report = (bytes: number) =>
        onProgress?.({ stage: 'saving', fraction: Math.min(1, (saved + bytes) / total) })
      saved += await writeFileAtomically(target, content, { signal, onProgress: report })
      paths.unshift(target)
    }
    return { paths, notes: job.notes }
  } catch (error) {
    await Promise.all(paths.map((written) => remove(written)))
    throw error
  }
}

/** Asks the server only once the file is open, so that a folder that cannot be written leaves no transfer hanging. */
async function* lazily(open: () => Promise<AsyncIterable<Uint8Array>>): AsyncGenerator<Uint8Array> {
  yield* await open()
}

/** Runs a job to its end and saves it. However that goes, the server is left with nothing. */
export async function exportThroughJob(
  api: Api,
  request: ExportRequest,
  path: string,
  transfer: Transfer = {},
): Promise<SavedPaths> {
  const { signal, onProgress } = transfer
  refuseIfOpen(path)
  const uncancelled = api.with({ signal: undefined })
  let job = await uncancelled.call('exports.start', request)
  try {
    while (isUnfinished(job)) {
      onProgress?.({ stage: job.status === 'queued' ? 'queued' : 'writing', fraction: job.progress })
      // The server holds this call for a moment while the job runs.
      job = await api.with({ signal }).call('exports.job', { id: job.id })
    }
    if (job.error) throw new AppError('EXPORT_FAILED', job.error)
    return await saveExportJob(api, job, path, transfer)
  } finally {
    await uncancelled.call('exports.deleteJob', { id: job.id }).catch(() => undefined)
  }
}

/** A task's id and a JSON export come under one content type, so the reply's start is read to tell them apart. */
async function unlessTask({ stream, contentType }: Download): Promise<FileContent | null> {
  if (!contentType.includes('json')) return stream
  const chunks = stream[Symbol.asyncIterator]()
  let head = Buffer.alloc(0)
  while (head.length <= LONGEST_TASK_REPLY) {
    const next = await chunks.next()
    if (next.done) return isTaskReply(head.toString()) ? null : head
    head = Buffer.concat([head, next.value])
  }
  return (async function* () {
    yield head
    yield* { [Symbol.asyncIterator]: () => chunks }
  })()
}

function isTaskReply(text: string): boolean {
  try {
    return taskReplySchema.safeParse(JSON.parse(text)).success
  } catch {
    return false
  }
}

async function* zippedAs(name: string, content: FileContent): AsyncGenerator<Uint8Array> {
  const zip = new ZipFile()
  const output = zip.outputStream as Readable
  zip.addReadStream(
    Readable.from(content).on('error', (error) => output.destroy(error)),
    name,
  )
  zip.end()
  yield* output
}

/**
 * The base API's export: the file's content, or null where the server will send it by e-mail. Such a server need not
 * know how to compress, so that is done here.
 */
export async function requestBaseExport(
  api: Api,
  { filters, compressed, ...options }: ExportRequest,
): Promise<FileContent | null> {
  const { standard, extension } = EXPORT_FORMATS[options.format]
  if (standard)
    throw new AppError('FORMAT_UNAVAILABLE', 'Este servidor só exporta nos formatos Excel, CSV e JSON.')
  const download =
    Object.keys(filters).length > 0
      ? api.download('exports.records', { format: options.format, ...filters })
      : api.download('exports.database', options)
  const content = await unlessTask(
    await download.catch(reword(({ status }) => (status === 404 ? NOT_IMPLEMENTED : undefined))),
  )
  if (!content || !compressed || extension === 'zip') return content
  return zippedAs(`${exportStem({ ...options, filters }, today())}.${extension}`, content)
}
