import type { Attachment } from '../../../domain/attachments/schemas.ts'
import { hasContent, readContent, withReceived } from '../../platform/files/stored-content.ts'
import { sendDownload } from '../../platform/http/download.ts'
import { ApiError } from '../../platform/http/errors.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { deleteEntity } from '../../store/changes/apply.ts'
import { valuesInUse } from '../../store/rows/look-up.ts'
import type { Stored } from '../../store/rows/rows.ts'
import { attach } from './attach.ts'
import { refuseIfRead, requireAttachment, requireHolder, requireOwnRun } from './holders.ts'
import { matchFiles } from './match.ts'
import { discardRest, readUpload } from './upload.ts'

function present(
  { uuid, name, size, sha256, created_at }: Stored<'attachment'>,
  available: boolean,
): Attachment {
  return { uuid, name, size, sha256, created_at, available }
}

function fileMissing(): ApiError {
  return new ApiError(404, {
    detail: 'O arquivo deste anexo falta no servidor ou está danificado. Anexe-o de novo para recuperá-lo.',
    code: 'file_missing',
  })
}

export const attachmentRoutes = {
  async 'attachments.list'({ ctx: { db }, actor, query }) {
    const id = await requireHolder(db.read, actor, query)
    const rows = db.read
      .selectFrom('attachments')
      .selectAll()
      .where(`${query.entity}_id`, '=', id)
      .orderBy('id')
    const results: Attachment[] = []
    for (const row of await rows.execute()) {
      const available = await hasContent(db.read, db.location, row)
      const awaited =
        !available && (await valuesInUse(db.read, 'awaited_files', 'sha256', [row.sha256])).size > 0
      results.push({ ...present(row, available), ...(awaited && { awaited }) })
    }
    return { results }
  },

  async 'attachments.upload'({ ctx: { db }, actor, query, request, write }) {
    try {
      await requireHolder(db.read, actor, query)
      const { name, content } = await readUpload(request)
      return await withReceived(db.location, content, (received) =>
        write(async (writer) => {
          // The record may have changed hands while the file arrived.
          const holder = { entity: query.entity, id: await requireHolder(writer.db, actor, query) }
          if (holder.entity === 'run') await requireOwnRun(writer.db, actor, holder.id)
          return present(await attach(writer, db.location, holder, name, received), true)
        }),
      )
    } finally {
      discardRest(request)
    }
  },

  async 'attachments.content'({ ctx: { db, log }, actor, params, reply }) {
    const row = await requireAttachment(db.read, actor, params.uuid)
    if (!(await hasContent(db.read, db.location, row))) throw fileMissing()
    const content = readContent(db, row, () => {
      log.warn(`The stored file ${row.sha256} is damaged`)
      return fileMissing()
    })
    // Always bytes to save, whatever the name says: a browser must never run a page or an SVG from this origin.
    reply.header('content-length', row.size).header('content-security-policy', "default-src 'none'; sandbox")
    return sendDownload(reply, row.name, 'application/octet-stream', content)
  },

  'attachments.remove': ({ actor, params, write }) =>
    write(async (writer) => {
      const attachment = await requireAttachment(writer.db, actor, params.uuid)
      await requireOwnRun(writer.db, actor, attachment.run_id)
      await refuseIfRead(writer.db, attachment)
      await deleteEntity(writer, 'attachment', attachment)
    }),

  'attachments.match': async ({ ctx, actor, body }) => ({
    results: await matchFiles(ctx.db.read, actor, body.files),
  }),
} satisfies Routes
