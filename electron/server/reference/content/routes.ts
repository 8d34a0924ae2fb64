import type { Kysely } from 'kysely'
import { z } from 'zod'
import { type Content, TEXT_SCHEMAS, type TextName } from '../../../domain/content/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { sendStoredFile } from '../../platform/files/files.ts'
import { invalid, notFound, staleVersion } from '../../platform/http/errors.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import { listItems, moveItem, removeItem, requireItemRow, saveItem } from './items.ts'
import type { Routes } from '../../store/calls/routes.ts'

async function readText(db: Kysely<Tables>, name: TextName): Promise<string> {
  return (await readSetting(db, `content.${name}`, z.string())) ?? ''
}

export const contentRoutes = {
  'content.get': async ({ ctx: { db } }): Promise<Content> => ({
    texts: {
      contact_email: await readText(db.read, 'contact_email'),
      terms: await readText(db.read, 'terms'),
      privacy: await readText(db.read, 'privacy'),
    },
    items: await listItems(db.read),
  }),

  'content.saveText': ({ params: { name }, body, write }) =>
    write(async (writer) => {
      const text = TEXT_SCHEMAS[name].safeParse(body.text)
      if (!text.success) throw invalid({ text: text.error.issues.map(({ message }) => message) })
      const current = await readText(writer.db, name)
      if (body.replaces !== undefined && body.replaces !== current) throw staleVersion(current)
      await writeSetting(writer.db, `content.${name}`, text.data)
    }),

  'content.addItem': ({ body, write }) => write((writer) => saveItem(writer, body)),

  'content.updateItem': ({ params, body, write }) =>
    write(async (writer) => saveItem(writer, body, await requireItemRow(writer.db, params.id))),

  'content.removeItem': ({ params, write }) =>
    write(async (writer) => removeItem(writer, await requireItemRow(writer.db, params.id))),

  'content.moveItem': ({ params, body, write }) =>
    write(async (writer) => moveItem(writer, await requireItemRow(writer.db, params.id), body.direction)),

  async 'content.file'({ ctx, params, reply }) {
    const { file_id } = await requireItemRow(ctx.db.read, params.id)
    if (!file_id) throw notFound('Este item não tem arquivo.')
    return sendStoredFile(ctx.db.read, file_id, reply)
  },
} satisfies Routes
