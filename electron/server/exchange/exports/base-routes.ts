import {
  CONTENT_TYPES,
  EXPORT_FORMAT_NAMES,
  EXPORT_FORMATS,
  EXPORT_STARTED,
  TEMPLATE_FILE_NAME,
} from '../../../domain/exports/formats.ts'
import { type ExportRequest, exportRequestSchema } from '../../../domain/exports/schemas.ts'
import { today } from '../../../domain/parse/date.ts'
import { sendDownload } from '../../platform/http/download.ts'
import { ApiError } from '../../platform/http/errors.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import type { Call, Routes } from '../../store/calls/routes.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { sendExport } from './download.ts'
import { startExport } from './job-routes.ts'
import { deleteJob } from '../../platform/jobs/jobs.ts'
import { requireRights, UNFINISHED, watchJob } from './jobs.ts'
import { countInScope } from './selection.ts'

/** Waits for the job and answers with its file. The job ends with the request, however that ends. */
async function exportNow(call: Call, request: ExportRequest, stem?: string) {
  const { ctx, actor, reply } = call
  let job = await startExport(call, request)
  const { id } = job
  const discard = () =>
    ctx.background(
      'export clean-up',
      ctx.db.live.write((tx) => deleteJob(tx.db, id)),
    )
  if (reply.raw.closed) discard()
  else reply.raw.once('close', discard)
  while (UNFINISHED.includes(job.state)) {
    if (ctx.closing.aborted)
      throw new ApiError(503, {
        detail: 'O servidor está sendo desligado. Tente novamente em instantes.',
        code: 'closing',
      })
    job = await watchJob(ctx.db, actor, id)
  }
  return sendExport(ctx.db, { ...job, name: stem ?? job.name }, reply)
}

export const baseExportRoutes = {
  async 'exports.template'({ ctx, reply }) {
    const result = await runTask(ctx, 'exports', 'template')
    if (!result?.template) throw new Error('The export thread made no template')
    return sendDownload(reply, TEMPLATE_FILE_NAME, CONTENT_TYPES.xlsx, Buffer.from(result.template))
  },

  async 'exports.templateInfo'({ ctx }) {
    const { templateInfo } = await import('../../../sheets/write/template-info.ts')
    return templateInfo(await loadVocabularies(ctx.db.read))
  },

  async 'exports.info'({ ctx, actor, query: { allData, ...filters } }) {
    requireRights(actor, { allData, async: false })
    return {
      formats: EXPORT_FORMAT_NAMES.map((format) => {
        const { label, extension } = EXPORT_FORMATS[format]
        return { format, label, extension }
      }),
      can_export_all: actor.is_researcher,
      counts: await countInScope(
        ctx.db.read,
        { filters, allData },
        { dialect: ctx.db.dialect, ownerIds: actor.ownerIds },
      ),
    }
  },

  async 'exports.database'(call) {
    if (!call.body.async) return exportNow(call, call.body)
    const { id } = await startExport(call, call.body, call.request.headers['idempotency-key'])
    call.reply.code(202)
    return { task_id: id, message: EXPORT_STARTED }
  },

  'exports.records'(call) {
    const { format, allData, ...filters } = call.query
    return exportNow(call, exportRequestSchema.parse({ format, allData, filters }), `registros_${today()}`)
  },
} satisfies Routes
