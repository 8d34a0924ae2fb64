import { MAX_FILE_BYTES } from '../../../domain/imports/file-choice.ts'
import { cleanText } from '../../../domain/parse/clean.ts'
import type { Call, Routes } from '../../store/calls/routes.ts'
import { SheetFileError } from '../../../sheets/read/file-error.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { presentTask, presentValidation } from './base-summary.ts'
import { presentJob, requireImport } from './entries.ts'
import { deleteJob } from '../../platform/jobs/jobs.ts'
import { beginImport, createJob, launchUpload } from './jobs.ts'

async function readUpload({ request }: Call): Promise<{ name: string; data: Buffer }> {
  const options = { throwFileSizeLimit: false, limits: { fileSize: MAX_FILE_BYTES, files: 1, fields: 10 } }
  const part = request.isMultipart() ? await request.file(options) : undefined
  if (!part) throw invalid({ file: ['Nenhum arquivo foi enviado.'] })
  const data = await part.toBuffer()
  const name = cleanText(part.filename).slice(-255)
  if (!/\.xlsx?$/i.test(name))
    throw badRequest('Formato de arquivo inválido. Use arquivos Excel (.xlsx ou .xls)', 'INVALID_FILE_TYPE')
  if (part.file.truncated) throw badRequest(new SheetFileError('FILE_TOO_LARGE').message, 'FILE_TOO_LARGE')
  return { name, data }
}

async function startUpload(call: Call, commit: boolean) {
  const { db } = call.ctx
  const { name, data } = await readUpload(call)
  const opened = await createJob(db, call.actor.uuid, name)
  const job = await db.live.write((live) =>
    beginImport(live.db, opened, commit ? 'committing' : 'previewing'),
  )
  return { job, ended: launchUpload(call, job, data, commit) }
}

export const baseImportRoutes = {
  async 'imports.upload'(call) {
    const { job } = await startUpload(call, true)
    return presentTask(call.ctx.db.live.read, presentJob(call.actor, { id: job.id, job }))
  },

  async 'imports.validate'(call) {
    const { ctx, actor } = call
    const { job, ended } = await startUpload(call, false)
    try {
      await ended
      return await presentValidation(
        ctx.db.live.read,
        presentJob(actor, await requireImport(ctx.db, actor, job.id)),
      )
    } finally {
      await ctx.db.live.write((live) => deleteJob(live.db, job.id))
    }
  },

  async 'imports.task'({ ctx, actor, params }) {
    const found = await requireImport(ctx.db, actor, params.id)
    const task = await presentTask(ctx.db.live.read, presentJob(actor, found))
    // The messages quote the file's cells, which are their author's alone.
    if (found.job?.user_uuid === actor.uuid) return task
    for (const sheet of Object.values(task.results ?? {})) sheet.errors = []
    return { ...task, warnings: undefined }
  },
} satisfies Routes
