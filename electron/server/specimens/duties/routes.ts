import { NOTIFIABLE_SETTING } from '../../../domain/duties/notifiable.ts'
import { paged } from '../../platform/http/paging.ts'
import { writeSetting } from '../../platform/settings/settings.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { deleteEntity } from '../../store/changes/apply.ts'
import { recordEvent } from '../../store/changes/history.ts'
import { readNotifiable } from '../../store/findings/positives.ts'
import { viewerOf } from '../../store/list/filter.ts'
import { countPending, listFindings, readFinding, settleFindings } from './findings.ts'
import { readPermitSheet } from './permit-sheet.ts'
import { listPermits, requirePermit, savePermit } from './permits.ts'

export const dutyRoutes = {
  'permits.list': ({ ctx, actor }) => listPermits(ctx.db.read, actor),

  'permits.create': ({ actor, body, write }) => write((writer) => savePermit(writer, actor, body)),

  'permits.read': ({ ctx, actor, params }) => requirePermit(ctx.db.read, actor, params.uuid),

  'permits.update': ({ actor, params, body, write }) =>
    write(async (writer) =>
      savePermit(writer, actor, body, await requirePermit(writer.db, actor, params.uuid)),
    ),

  'permits.remove': ({ actor, params, write }) =>
    write(async (writer) =>
      deleteEntity(writer, 'permit', await requirePermit(writer.db, actor, params.uuid)),
    ),

  'permits.sheet': async ({ ctx, actor, params, query }) =>
    readPermitSheet(
      ctx.db.read,
      viewerOf(ctx, actor),
      await requirePermit(ctx.db.read, actor, params.uuid),
      query,
    ),

  async 'findings.list'({ ctx, actor, query, request }) {
    const { results, count } = await listFindings(ctx.db.read, actor, query)
    return paged(request, query, results, count)
  },

  'findings.pending': async ({ ctx, actor }) => ({ count: await countPending(ctx.db.read, actor) }),

  'findings.read': ({ ctx, actor, params }) => readFinding(ctx.db.read, actor, params.uuid),

  'findings.settle': ({ actor, body, write }) => write((writer) => settleFindings(writer, actor, body)),

  'findings.notifiable': async ({ ctx }) => ({ entries: await readNotifiable(ctx.db.read) }),

  'findings.saveNotifiable': ({ body, write }) =>
    write(async (writer) => {
      const [before, after] = [await readNotifiable(writer.db), body.entries].map((entries) => ({
        pathogens: entries.map(({ pathogen }) => pathogen),
      }))
      await writeSetting(writer.db, NOTIFIABLE_SETTING, body)
      await recordEvent(writer, { entity: NOTIFIABLE_SETTING, entity_id: 0, action: 'update', before, after })
    }),
} satisfies Routes
