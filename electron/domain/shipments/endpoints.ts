import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { pageOf, pageQuery } from '../page.ts'
import { recordFilterSchema } from '../records/filter.ts'
import { answerSchema, newRequestSchema, requestSchema } from './requests.ts'
import {
  itemSchema,
  newShipmentSchema,
  recipientSchema,
  returnsSchema,
  shipmentActionSchema,
  shipmentDetailSchema,
  shipmentQuerySchema,
  shipmentSchema,
  uuidSchema,
} from './schemas.ts'
import { termsSchema } from './terms.ts'

const params = z.object({ uuid: uuidSchema })
const member = { access: 'member', window: true } as const

export const shipmentsEndpoints = {
  'shipments.list': {
    ...member,
    route: 'GET /api/ext/shipments/',
    summary: "The shipments of the caller's tubes, newest first",
    capability: 'shipments',
    long: true,
    query: shipmentQuerySchema,
    returns: pageOf(shipmentSchema),
  },
  'shipments.create': {
    ...member,
    route: 'POST /api/ext/shipments/',
    summary: 'Prepare a shipment, or prepare and send it',
    body: newShipmentSchema,
    returns: shipmentDetailSchema,
    status: 201,
  },
  'shipments.read': {
    ...member,
    route: 'GET /api/ext/shipments/:uuid/',
    summary: 'One shipment and its tubes',
    params,
    returns: shipmentDetailSchema,
  },
  'shipments.act': {
    ...member,
    route: 'POST /api/ext/shipments/:uuid/',
    summary: 'Edit, fill, check, send, recall or close a shipment',
    params,
    body: shipmentActionSchema,
    returns: shipmentDetailSchema,
  },
  'shipments.remove': {
    ...member,
    route: 'DELETE /api/ext/shipments/:uuid/',
    summary: 'Delete a shipment that was not sent',
    params,
  },
  'shipments.away': {
    ...member,
    route: 'GET /api/ext/shipments/away/',
    summary: "What is out and not yet back of the caller's aliquots in `ids`, oldest first",
    query: z.object({ ids: recordFilterSchema.shape.ids }),
    lists: itemSchema,
  },
  'shipments.takeBack': {
    ...member,
    route: 'POST /api/ext/shipments/returns/',
    summary: 'Record returns, of any shipments, with amount and condition',
    body: returnsSchema,
    lists: itemSchema,
  },
  'shipments.recipients': {
    ...member,
    route: 'GET /api/ext/shipments/recipients/',
    summary: "The address book of the caller's groups, and the laboratories",
    lists: recipientSchema,
  },
  'shipments.forgetRecipient': {
    ...member,
    route: 'DELETE /api/ext/shipments/recipients/:uuid/',
    summary: 'Take a recipient out of the address book',
    params,
  },
  'shipments.terms': {
    ...member,
    route: 'GET /api/ext/shipments/terms/',
    summary: 'The texts of the terms to sign, and the checklist for abroad',
    returns: termsSchema,
  },
  'shipments.saveTerms': {
    route: 'PUT /api/ext/shipments/terms/',
    summary: 'Replace those texts',
    access: 'admin',
    body: termsSchema,
    window: true,
  },
  'shipments.requests': {
    ...member,
    route: 'GET /api/ext/sample-requests/',
    summary: "The caller's requests, and those for the caller's samples, newest first",
    long: true,
    query: pageQuery,
    returns: pageOf(requestSchema),
  },
  'shipments.request': {
    ...member,
    route: 'POST /api/ext/sample-requests/',
    summary: "Ask for other people's samples; the caller's own are left out",
    body: newRequestSchema,
    returns: requestSchema,
    status: 201,
  },
  'shipments.answer': {
    ...member,
    route: 'POST /api/ext/sample-requests/:uuid/answer/',
    summary: "Approve all, part or none of the caller's samples; an approval becomes a prepared shipment",
    params,
    body: answerSchema,
    returns: z.object({ shipment: z.string().nullable() }),
  },
} as const satisfies Endpoints
