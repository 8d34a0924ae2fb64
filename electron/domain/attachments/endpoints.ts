import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { attachmentSchema, fileMatchSchema, folderFilesSchema, holderSchema } from './schemas.ts'

const params = z.object({ uuid: z.guid() })

export const attachmentsEndpoints = {
  'attachments.list': {
    route: 'GET /api/ext/attachments/',
    summary: 'The files attached to a host, a sample, a test or a shipment, for its owners',
    access: 'member',
    capability: 'attachments',
    query: holderSchema,
    lists: attachmentSchema,
    window: true,
  },
  'attachments.upload': {
    route: 'POST /api/ext/attachments/',
    summary: 'Attach a file of up to 100 MB; the same file under the same name is attached once',
    access: 'member',
    query: holderSchema,
    multipart: { file: 'file' },
    returns: attachmentSchema,
    status: 201,
  },
  'attachments.content': {
    route: 'GET /api/ext/attachments/:uuid/content/',
    summary: "Download an attachment's bytes",
    access: 'member',
    params,
    returns: 'file',
  },
  'attachments.remove': {
    route: 'DELETE /api/ext/attachments/:uuid/',
    summary: 'Remove an attachment; undoing the change brings it back',
    access: 'member',
    params,
    window: true,
  },
  'attachments.match': {
    route: 'POST /api/ext/attachments/match/',
    summary: "Which of the caller's hosts, samples and tests each file's name means; writes nothing",
    access: 'member',
    body: folderFilesSchema,
    lists: fileMatchSchema,
    timeoutMs: 120_000,
  },
} as const satisfies Endpoints
