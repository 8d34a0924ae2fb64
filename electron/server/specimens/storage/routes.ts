import type { Routes } from '../../store/calls/routes.ts'
import { codeOfBox, findBox, lastCheck, saveCheck } from './checks.ts'
import { checkPeriod, presentFailure, readFailures, recordFailure } from './failures.ts'
import { occupantsOf } from './occupants.ts'
import { searchPlaces } from './search.ts'

export const storageRoutes = {
  'storage.search': async ({ ctx, query }) => ({ results: await searchPlaces(ctx.db.read, query.search) }),

  'storage.boxCode': ({ body, write }) => write(async (writer) => ({ code: await codeOfBox(writer, body) })),

  'storage.findBox': ({ ctx, query }) => findBox(ctx.db.read, query.code),

  'storage.lastCheck': async ({ ctx, actor, query }) => ({
    check: await lastCheck(ctx.db.read, actor, query),
  }),

  'storage.check': ({ actor, body, write }) =>
    write(async (writer) => {
      writer.changeSet.kind = 'tubes'
      await saveCheck(writer, actor, body)
      return lastCheck(writer.db, actor, body)
    }),

  'storage.failures': async ({ ctx, actor }) => ({
    results: (await readFailures(ctx.db.read)).map((row) => presentFailure(actor, row)),
  }),

  async 'storage.failureReach'({ ctx, query }) {
    await checkPeriod(ctx.db.read, query)
    const { during, leftSince, enteredLater } = await occupantsOf(ctx.db.read, query)
    return { tubes: during.length, left_since: leftSince, entered_later: enteredLater.length }
  },

  'storage.recordFailure': ({ actor, body, write }) =>
    write(async (writer) => presentFailure(actor, await recordFailure(writer, body))),
} satisfies Routes
