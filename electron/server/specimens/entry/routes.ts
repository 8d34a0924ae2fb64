import { knownCaptureSchema } from '../../../domain/entry/endpoints.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { rowsWhere, slices } from '../../store/rows/look-up.ts'
import { markedWith } from '../hosts/captures.ts'
import { createKit, deleteKit, listKits, updateKit } from './kits.ts'

export const entryRoutes = {
  'kits.list': async ({ ctx, actor }) => ({ results: await listKits(ctx.db.read, actor.ownerIds) }),

  'kits.create': ({ actor, body, write }) => write((writer) => createKit(writer, actor, body)),

  'kits.update': ({ actor, params, body, write }) =>
    write((writer) => updateKit(writer, actor, params.id, body)),

  'kits.delete': ({ actor, params, write }) => write((writer) => deleteKit(writer, actor, params.id)),

  async 'entry.known'({ ctx: { db }, body }) {
    const holders = await rowsWhere(db.read, 'hosts', 'lab_key', body.host_keys, [
      'lab_key',
      'catalog_number',
      'deleted_at',
    ])
    const captures = []
    for (const marks of slices(body.marks)) {
      const found = db.read.selectFrom('hosts').select(knownCaptureSchema.keyof().options)
      captures.push(await found.where('id', 'in', markedWith(db.read, marks)).orderBy('id').execute())
    }
    return {
      taken: holders.map(({ lab_key, catalog_number, deleted_at }) => ({
        key: lab_key,
        catalog_number,
        in_bin: deleted_at !== null,
      })),
      captures: captures.flat(),
    }
  },
} satisfies Routes
