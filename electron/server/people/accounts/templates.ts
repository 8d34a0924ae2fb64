import type { Kysely } from 'kysely'
import { z } from 'zod'
import {
  type ReplacedTemplate,
  replacedTemplateSchema,
  TEMPLATE_KINDS,
  type TemplateKind,
  templateKindSchema,
} from '../../../domain/accounts/documents.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { sendStoredFile, storeFile, type UploadedFile } from '../../platform/files/files.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import { defineRoute } from '../../platform/http/route.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import { documentIn, readUpload } from './uploads.ts'

const PATH = '/api/ext/sign-up-templates/'
const params = z.object({ kind: templateKindSchema })

function fileIdOf(db: Kysely<Tables>, kind: TemplateKind): Promise<string | null | undefined> {
  return readSetting(db, `sign_up_template.${kind}`, z.string().nullable())
}

async function replace(w: Writer, kind: TemplateKind, file: UploadedFile | null): Promise<void> {
  const old = await fileIdOf(w.db, kind)
  if (old) await w.db.deleteFrom('files').where('id', '=', old).execute()
  await writeSetting(w.db, `sign_up_template.${kind}`, file && (await storeFile(w, file)))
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

/** The server holds only replacements. The built-in documents are the app's, so that a base server has them too. */
export const templateRoutes = [
  defineRoute({
    method: 'GET',
    path: PATH,
    summary: 'The sign-up documents that an administrator supplied',
    access: 'public',
    returns: z.object({ results: z.array(replacedTemplateSchema) }),
    handler: async ({ ctx }) => ({ results: await replacedTemplates(ctx.db.read) }),
  }),
  defineRoute({
    method: 'GET',
    path: `${PATH}:kind/`,
    summary: 'Download a sign-up document that an administrator supplied',
    access: 'public',
    params,
    returns: 'file',
    async handler({ ctx, params: { kind }, reply }) {
      const id = await fileIdOf(ctx.db.read, kind)
      if (!id) throw notFound('Este servidor usa o documento padrão do aplicativo.')
      return sendStoredFile(ctx.db.read, id, reply)
    },
  }),
  defineRoute({
    method: 'PUT',
    path: `${PATH}:kind/`,
    summary: 'Replace a sign-up document',
    access: 'admin',
    params,
    multipart: { file: 'file' },
    async handler({ params: { kind }, request, write }) {
      const document = documentIn(await readUpload(request, 1), 'file', kind)
      if (typeof document === 'string') throw invalid({ file: [document] })
      await write((w) => replace(w, kind, document))
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: `${PATH}:kind/`,
    summary: 'Go back to the built-in sign-up document',
    access: 'admin',
    params,
    handler: ({ params: { kind }, write }) => write((w) => replace(w, kind, null)),
  }),
]
