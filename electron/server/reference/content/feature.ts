import type { Kysely } from 'kysely'
import { z } from 'zod'
import { DOCUMENT_MAX_BYTES } from '../../../domain/accounts/documents.ts'
import {
  type Content,
  contentSchema,
  itemSchema,
  moveSchema,
  TEXT_SCHEMAS,
  textChangeSchema,
  type TextName,
  textNameSchema,
} from '../../../domain/content/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { sendStoredFile } from '../../platform/files/files.ts'
import { invalid, notFound, staleVersion } from '../../platform/http/errors.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import { itemBodySchema, listItems, moveItem, removeItem, requireItemRow, saveItem } from './items.ts'

const PATH = '/api/ext/content/'
const ITEM_PATH = `${PATH}items/:id/`
/** Base64 adds a third. */
const ITEM_BODY_LIMIT = DOCUMENT_MAX_BYTES * 1.5

async function readText(db: Kysely<Tables>, name: TextName): Promise<string> {
  return (await readSetting(db, `content.${name}`, z.string())) ?? ''
}

const routes = [
  defineRoute({
    method: 'GET',
    path: PATH,
    summary: 'What an administrator put on the public pages',
    access: 'public',
    returns: contentSchema,
    handler: async ({ ctx: { db } }): Promise<Content> => ({
      texts: {
        contact_email: await readText(db.read, 'contact_email'),
        terms: await readText(db.read, 'terms'),
        privacy: await readText(db.read, 'privacy'),
      },
      items: await listItems(db.read),
    }),
  }),
  defineRoute({
    method: 'PUT',
    path: `${PATH}texts/:name/`,
    summary: 'Set the contact address, the terms or the privacy text; an empty text brings the default back',
    access: 'admin',
    params: z.object({ name: textNameSchema }),
    body: textChangeSchema,
    handler: ({ params: { name }, body, write }) =>
      write(async (w) => {
        const text = TEXT_SCHEMAS[name].safeParse(body.text)
        if (!text.success) throw invalid({ text: text.error.issues.map(({ message }) => message) })
        const current = await readText(w.db, name)
        if (body.replaces !== undefined && body.replaces !== current) throw staleVersion(current)
        await writeSetting(w.db, `content.${name}`, text.data)
      }),
  }),
  defineRoute({
    method: 'POST',
    path: `${PATH}items/`,
    summary: 'Add a council member, a video, a document or a logo',
    access: 'admin',
    body: itemBodySchema,
    bodyLimit: ITEM_BODY_LIMIT,
    returns: itemSchema,
    status: 201,
    handler: ({ body, write }) => write((w) => saveItem(w, body)),
  }),
  defineRoute({
    method: 'PUT',
    path: ITEM_PATH,
    summary: 'Change an item of the public pages',
    access: 'admin',
    params: idParams,
    body: itemBodySchema,
    bodyLimit: ITEM_BODY_LIMIT,
    returns: itemSchema,
    handler: ({ params, body, write }) =>
      write(async (w) => saveItem(w, body, await requireItemRow(w.db, params.id))),
  }),
  defineRoute({
    method: 'DELETE',
    path: ITEM_PATH,
    summary: 'Remove an item of the public pages, with its file',
    access: 'admin',
    params: idParams,
    handler: ({ params, write }) => write(async (w) => removeItem(w, await requireItemRow(w.db, params.id))),
  }),
  defineRoute({
    method: 'POST',
    path: `${ITEM_PATH}move/`,
    summary: 'Move an item one place among those of its kind',
    access: 'admin',
    params: idParams,
    body: moveSchema,
    handler: ({ params, body, write }) =>
      write(async (w) => moveItem(w, await requireItemRow(w.db, params.id), body.direction)),
  }),
  defineRoute({
    method: 'GET',
    path: `${ITEM_PATH}file/`,
    summary: "Download an item's image or PDF",
    access: 'public',
    params: idParams,
    returns: 'file',
    async handler({ ctx, params, reply }) {
      const { file_id } = await requireItemRow(ctx.db.read, params.id)
      if (!file_id) throw notFound('Este item não tem arquivo.')
      return sendStoredFile(ctx.db.read, file_id, reply)
    },
  }),
]

export const contentFeature: Feature = { capabilities: ['content'], routes }
