import { boxSchema } from '../../../domain/tubes/schemas.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { tubeLifeRoutes } from './life-routes.ts'
import { changeBox, createBox, deleteBox, keyOf, listBoxes, requireBox } from './boxes.ts'
import { allTubes } from '../../store/visibility/find.ts'
import { findByCode, listTubes, presentTubes } from './tubes.ts'

export const tubeRoutes = {
  'tubes.boxes': async ({ ctx }) => ({
    results: (await listBoxes(ctx.db.read)).map((box) => boxSchema.parse(box)),
  }),

  'tubes.box': async ({ ctx: { db }, actor, query }) => ({
    box: boxSchema.parse(await requireBox(db.read, query)),
    tubes: await presentTubes(db.read, actor, allTubes(db.read).where('box_key', '=', keyOf(query))),
  }),

  'tubes.createBox': ({ body, write }) => write((writer) => createBox(writer, body)),

  'tubes.updateBox': ({ actor, query, body, write }) =>
    write((writer) => changeBox(writer, actor, query, body)),

  'tubes.deleteBox': ({ query, write }) => write((writer) => deleteBox(writer, query)),

  'tubes.list': ({ ctx, actor, query }) => listTubes(ctx.db, actor, query),

  'tubes.find': ({ ctx: { db }, actor, query }) =>
    findByCode(db.read, allTubes(db.read), query.code, (rows) => presentTubes(db.read, actor, rows)),

  ...tubeLifeRoutes,
} satisfies Routes
