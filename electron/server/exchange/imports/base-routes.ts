import type { Call, Routes } from '../../store/calls/routes.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { readUploadedFile } from '../../platform/http/upload.ts'
import { presentTask, presentValidation } from './base-summary.ts'
import { presentJob, requireImport } from './entries.ts'
import { deleteJob } from '../../platform/jobs/jobs.ts'
import { beginImport, createJob, launchUpload } from './jobs.ts'

function requireExcel(name: string): void {
  if (!/\.xlsx?$/i.test(name))
    throw badRequest('Formato de arquivo inválido. Use arquivos Excel (.xlsx ou .xls)', 'INVALID_FILE_TYPE')
}

async function startUpload(call: Call, commit: boolean) {
  const { db } = call.ctx
  const { name, data } = await readUploadedFile(call.request, requireExcel)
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
