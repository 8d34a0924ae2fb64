import { Readable } from 'node:stream'
import type { FastifyReply } from 'fastify'
import { CONTENT_TYPES, EXPORT_FORMATS } from '../../../domain/exports/formats.ts'
import type { ExportJob } from '../../../domain/exports/schemas.ts'
import type { Database } from '../../platform/db/store.ts'
import { sendDownload } from '../../platform/http/download.ts'
import { ApiError, notFound } from '../../platform/http/errors.ts'
import { jobErrorSchema, type JobRow, readJson } from '../../platform/jobs/jobs.ts'
import { presentJob } from './jobs.ts'

async function* chunksOf({ live }: Database, job: ExportJob, file: number): AsyncGenerator<Buffer> {
  for (let position = 0; position < (job.files[file]?.size ?? 0);) {
    const chunk = await live.read
      .selectFrom('job_files')
      .select('content')
      .where((eb) => eb.and({ job_id: job.id, file, position }))
      .executeTakeFirst()
    // Failing cuts the connection, so that the client cannot take what it has for the whole file.
    if (!chunk) throw notFound('A exportação foi excluída durante a transferência.')
    position += chunk.content.length
    yield chunk.content
  }
}

/** Answers with one of a job's files. With none named, it is the only one, or else a zip of them all. */
export async function sendExport(
  db: Database,
  row: JobRow,
  reply: FastifyReply,
  file?: number,
): Promise<FastifyReply> {
  const failure = readJson(jobErrorSchema, row.error)
  if (failure) throw new ApiError(failure.status, { detail: failure.message, code: failure.code })
  if (row.state !== 'completed')
    throw new ApiError(409, { detail: 'A exportação ainda não terminou.', code: 'not_ready' })
  const job = presentJob(row)
  const { extension } = EXPORT_FORMATS[job.format]
  const files = job.files.map(({ suffix, size }, index) => ({
    name: `${job.stem}${suffix}.${extension}`,
    size,
    content: chunksOf(db, job, index),
    stored: extension === 'zip' || extension === 'xlsx',
  }))

  if (file === undefined && (files.length > 1 || (job.compressed && extension !== 'zip'))) {
    const { zipped } = await import('../../../sheets/write/zip.ts')
    return sendDownload(
      reply,
      `${job.stem}.zip`,
      CONTENT_TYPES.zip,
      Readable.from(zipped(files), { objectMode: false }),
    )
  }
  const chosen = files[file ?? 0]
  if (!chosen) throw notFound('Arquivo não encontrado.')
  reply.header('content-length', chosen.size)
  return sendDownload(
    reply,
    chosen.name,
    CONTENT_TYPES[extension],
    Readable.from(chosen.content, { objectMode: false }),
  )
}
