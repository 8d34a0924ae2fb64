import { DEFAULT_TERMS, termsSchema } from '../../../domain/shipments/terms.ts'
import { countAttempt } from '../../people/session/throttle.ts'
import { paged } from '../../platform/http/paging.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { recordEvent } from '../../store/changes/history.ts'
import type { Db } from '../../store/visibility/find.ts'
import { actOnShipment, createShipment } from './actions.ts'
import { deleteShipment } from './prepare.ts'
import { itemsOf, listShipments, presentShipment, readShipment, requireShipment } from './read.ts'
import { forgetRecipient, listRecipients } from './recipients.ts'
import { answerRequest, listRequests, makeRequest } from './requests.ts'
import { listAway, takeBack } from './returns.ts'
import { withTubes } from './send.ts'

const TERMS = 'shipment_terms'

async function readTerms(db: Db) {
  return (await readSetting(db, TERMS, termsSchema)) ?? DEFAULT_TERMS
}

export const shipmentRoutes = {
  async 'shipments.list'({ ctx, actor, query, request }) {
    const { results, count } = await listShipments(ctx.db.read, actor, query)
    return paged(request, query, results, count)
  },

  'shipments.create': ({ actor, body, write }) =>
    write(async (writer) => readShipment(writer.db, actor, (await createShipment(writer, actor, body)).uuid)),

  'shipments.read': ({ ctx, actor, params }) => readShipment(ctx.db.read, actor, params.uuid),

  'shipments.act': ({ actor, params, body, write }) =>
    write(async (writer) => {
      await actOnShipment(writer, actor, await requireShipment(writer.db, actor, params.uuid), body)
      return presentShipment(writer.db, actor, params.uuid)
    }),

  'shipments.remove': ({ actor, params, write }) =>
    write(async (writer) => {
      const shipment = await requireShipment(writer.db, actor, params.uuid)
      await withTubes(writer, actor, await itemsOf(writer.db, shipment))
      await deleteShipment(writer, shipment)
    }),

  'shipments.away': async ({ ctx, actor, query }) => ({
    results: await listAway(ctx.db.read, actor, query.ids?.split(',').map(Number) ?? []),
  }),

  'shipments.takeBack': ({ actor, body, write }) =>
    write(async (writer) => ({ results: await takeBack(writer, actor, body) })),

  'shipments.recipients': async ({ ctx, actor }) => ({ results: await listRecipients(ctx.db.read, actor) }),

  'shipments.forgetRecipient': ({ actor, params, write }) =>
    write((writer) => forgetRecipient(writer, actor, params.uuid)),

  'shipments.terms': ({ ctx }) => readTerms(ctx.db.read),

  'shipments.saveTerms': ({ body, write }) =>
    write(async (writer) => {
      const before = await readTerms(writer.db)
      await writeSetting(writer.db, TERMS, body)
      await recordEvent(writer, { entity: TERMS, entity_id: 0, action: 'update', before, after: body })
    }),

  async 'shipments.requests'({ ctx, actor, query, request }) {
    const { results, count } = await listRequests(ctx.db.read, actor, query)
    return paged(request, query, results, count)
  },

  async 'shipments.request'({ ctx, actor, body, write }) {
    await countAttempt(
      ctx.db,
      [{ key: `sample-request ${actor.uuid}`, attempts: 60, seconds: 3600 }],
      'Muitas solicitações em pouco tempo. Tente novamente mais tarde.',
    )
    return write((writer) => makeRequest(writer, actor, body))
  },

  'shipments.answer': ({ actor, params, body, write }) =>
    write((writer) => answerRequest(writer, actor, params.uuid, body)),
} satisfies Routes
