import type { Kysely } from 'kysely'
import { z } from 'zod'
import {
  type ReplacedTemplate,
  TEMPLATE_KINDS,
  type TemplateKind,
} from '../../../domain/accounts/documents.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Routes } from '../../store/calls/routes.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { sendStoredFile, storeFile, type UploadedFile } from '../../platform/files/files.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import { documentIn, readUpload } from './uploads.ts'

function fileIdOf(db: Kysely<Tables>, kind: TemplateKind): Promise<string | null | undefined> {
  return readSetting(db, `sign_up_template.${kind}`, z.string().nullable())
}

async function replace(writer: Writer, kind: TemplateKind, file: UploadedFile | null): Promise<void> {
  const old = await fileIdOf(writer.db, kind)
  if (old) await writer.db.deleteFrom('files').where('id', '=', old).execute()
  await writeSetting(writer.db, `sign_up_template.${kind}`, file && (await storeFile(writer, file)))
}

async function replacedTemplates(db: Kysely<Tables>): Promise<ReplacedTemplate[]> {
  const replaced: ReplacedTemplate[] = []
  for (const kind of TEMPLATE_KINDS) {
    const id = await fileIdOf(db, kind)
    const file =
      id &&
      (await db
        .selectFrom('files')
        .select(['name', 'size', 'created_at'])
        .where('id', '=', id)
        .executeTakeFirst())
    if (file) replaced.push({ kind, ...file })
  }
  return replaced
}

export const templateRoutes = {
  'signUpTemplates.replaced': async ({ ctx }) => ({ results: await replacedTemplates(ctx.db.read) }),

  async 'signUpTemplates.file'({ ctx, params: { kind }, reply }) {
    const id = await fileIdOf(ctx.db.read, kind)
    if (!id) throw notFound('Este servidor usa o documento padrão do aplicativo.')
    return sendStoredFile(ctx.db.read, id, reply)
  },

  async 'signUpTemplates.replace'({ params: { kind }, request, write }) {
    const document = documentIn(await readUpload(request, 1), 'file', kind)
    if (typeof document === 'string') throw invalid({ file: [document] })
    await write((writer) => replace(writer, kind, document))
  },

  'signUpTemplates.restore': ({ params: { kind }, write }) => write((writer) => replace(writer, kind, null)),
} satisfies Routes
