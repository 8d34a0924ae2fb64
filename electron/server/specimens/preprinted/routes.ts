import type { Routes } from '../../store/calls/routes.ts'
import { readBatches } from '../../store/identity/preprinted.ts'
import { readKit } from '../entry/kits.ts'
import { presentBatches, reserveBatch } from './batches.ts'

export const preprintedRoutes = {
  'preprinted.list': async ({ ctx: { db }, actor }) => ({
    results: await presentBatches(db.read, await readBatches(db.read, actor.ownerIds)),
  }),

  'preprinted.reserve': ({ actor, body, write }) =>
    write(async (writer) => {
      const batch = await reserveBatch(writer, await readKit(writer.db, actor, body.kit), body.animals)
      return (await presentBatches(writer.db, [batch]))[0]
    }),
} satisfies Routes
