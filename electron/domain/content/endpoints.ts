import { z } from 'zod'
import { DOCUMENT_MAX_BYTES } from '../accounts/documents.ts'
import type { Endpoints } from '../endpoint.ts'
import {
  contentSchema,
  itemSchema,
  moveSchema,
  textChangeSchema,
  textNameSchema,
  itemBodySchema,
} from './schemas.ts'

/** Base64 adds a third. */
const ITEM_BODY_LIMIT = DOCUMENT_MAX_BYTES * 1.5

export const contentEndpoints = {
  'content.get': {
    route: 'GET /api/ext/content/',
    summary: 'What an administrator put on the public pages',
    access: 'public',
    capability: 'content',
    returns: contentSchema,
  },
  'content.saveText': {
    route: 'PUT /api/ext/content/texts/:name/',
    summary: 'Set the contact address, the terms or the privacy text; an empty text brings the default back',
    access: 'admin',
    params: z.object({ name: textNameSchema }),
    body: textChangeSchema,
    window: true,
  },
  'content.addItem': {
    route: 'POST /api/ext/content/items/',
    summary: 'Add a council member, a video, a document or a logo',
    access: 'admin',
    body: itemBodySchema,
    bodyLimit: ITEM_BODY_LIMIT,
    returns: itemSchema,
    status: 201,
  },
  'content.updateItem': {
    route: 'PUT /api/ext/content/items/:id/',
    summary: 'Change an item of the public pages',
    access: 'admin',
    body: itemBodySchema,
    bodyLimit: ITEM_BODY_LIMIT,
    returns: itemSchema,
  },
  'content.removeItem': {
    route: 'DELETE /api/ext/content/items/:id/',
    summary: 'Remove an item of the public pages, with its file',
    access: 'admin',
    window: true,
  },
  'content.moveItem': {
    route: 'POST /api/ext/content/items/:id/move/',
    summary: 'Move an item one place among those of its kind',
    access: 'admin',
    body: moveSchema,
    window: true,
  },
  'content.file': {
    route: 'GET /api/ext/content/items/:id/file/',
    summary: "Download an item's image or PDF",
    access: 'public',
    returns: 'file',
  },
} as const satisfies Endpoints
