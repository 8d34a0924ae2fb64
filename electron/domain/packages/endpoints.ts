import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { pageOf, pageQuery } from '../page.ts'
import { uuidSchema } from '../shipments/schemas.ts'
import {
  openedSchema,
  packageChoiceSchema,
  packageDetailSchema,
  packageSchema,
  receiptSchema,
  replyChoiceSchema,
  reviewSchema,
  shipmentReplySchema,
} from './schemas.ts'

const one = { access: 'member', params: z.object({ uuid: uuidSchema }), timeoutMs: 120_000 } as const
const multipart = { file: 'file' } as const

export const packagesEndpoints = {
  'packages.make': {
    ...one,
    route: 'POST /api/ext/shipments/:uuid/package/',
    summary: 'The package of a shipment that was sent, for the recipient to open',
    capability: 'packages',
    body: packageChoiceSchema,
    returns: 'file',
  },
  'packages.workbook': {
    ...one,
    route: 'POST /api/ext/shipments/:uuid/workbook/',
    summary: 'A workbook in which a recipient with no app fills in results. `lab` is the one that tests',
    body: packageChoiceSchema.pick({ lab: true }),
    returns: 'file',
  },
  'packages.open': {
    route: 'POST /api/ext/packages/',
    summary: "Open another laboratory's package. Its records are stored when their tubes are received",
    access: 'member',
    multipart,
    returns: openedSchema,
  },
  'packages.list': {
    route: 'GET /api/ext/packages/',
    summary: 'The packages that the caller or their groups opened, newest first',
    access: 'member',
    query: pageQuery,
    returns: pageOf(packageSchema),
    window: true,
  },
  'packages.read': {
    ...one,
    route: 'GET /api/ext/packages/:uuid/',
    summary: 'One package, its tubes, and the results that a reply would hold',
    returns: packageDetailSchema,
    window: true,
  },
  'packages.receive': {
    ...one,
    route: 'POST /api/ext/packages/:uuid/receipt/',
    summary: 'Record which tubes arrived, and how. One that was received already is left as it is',
    body: receiptSchema,
    returns: packageDetailSchema,
    window: true,
  },
  'packages.makeReply': {
    ...one,
    route: 'POST /api/ext/packages/:uuid/reply/',
    summary: "The file for the package's sender: the receipt and, if asked for, the results",
    body: replyChoiceSchema,
    returns: 'file',
  },
  'packages.openReply': {
    ...one,
    route: 'POST /api/ext/shipments/:uuid/reply/',
    summary: "Open the recipient's reply, or their filled workbook. Its results wait for a review",
    multipart,
    returns: openedSchema,
  },
  'packages.reply': {
    ...one,
    route: 'GET /api/ext/shipments/:uuid/reply/',
    summary: "The recipient's receipt and results",
    returns: shipmentReplySchema,
    window: true,
  },
  'packages.review': {
    ...one,
    route: 'POST /api/ext/shipments/:uuid/results/',
    summary: "Accept or refuse the recipient's results",
    body: reviewSchema,
    returns: shipmentReplySchema,
    window: true,
  },
} as const satisfies Endpoints
