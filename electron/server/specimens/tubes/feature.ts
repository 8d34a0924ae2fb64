import { z } from 'zod'
import {
  boxAddressSchema,
  boxContentsSchema,
  boxLayoutSchema,
  boxSchema,
  tubeActionSchema,
  tubeListSchema,
  tubeQuerySchema,
  tubeSchema,
} from '../../../domain/tubes/schemas.ts'
import { requireVersion } from '../../store/changes/input.ts'
import { findEntity } from '../../store/changes/store.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { forbidden, notFound } from '../../platform/http/errors.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { applyAction } from './actions.ts'
import { changeBox, createBox, deleteBox, keyOf, listBoxes, requireBox } from './boxes.ts'
import { allTubes, findByCode, listTubes, presentTubes } from './tubes.ts'

const BOXES = '/api/ext/storage/boxes/'
const TUBES = '/api/ext/storage/tubes/'

const boxRoutes = [
  defineRoute({
    method: 'GET',
    path: BOXES,
    summary: 'Every box, in freezer order',
    access: 'member',
    returns: z.object({ results: z.array(boxSchema) }),
    handler: async ({ ctx }) => ({
      results: (await listBoxes(ctx.db.read)).map((box) => boxSchema.parse(box)),
    }),
  }),
  defineRoute({
    method: 'GET',
    path: `${BOXES}contents/`,
    summary: 'One box and its tubes',
    access: 'member',
    query: boxAddressSchema,
    returns: boxContentsSchema,
    handler: async ({ ctx: { db }, actor, query }) => ({
      box: boxSchema.parse(await requireBox(db.read, query)),
      tubes: await presentTubes(db.read, actor, allTubes(db.read).where('box_key', '=', keyOf(query))),
    }),
  }),
  defineRoute({
    method: 'POST',
    path: BOXES,
    summary: 'Make an empty box',
    access: 'member',
    body: boxLayoutSchema,
    handler: ({ body, write }) => write((w) => createBox(w, body)),
  }),
  defineRoute({
    method: 'PUT',
    path: BOXES,
    summary: 'Rename, move or resize a box. With tubes of others in it, only an administrator may',
    access: 'member',
    query: boxAddressSchema,
    body: boxLayoutSchema,
    handler: ({ actor, query, body, write }) => write((w) => changeBox(w, actor, query, body)),
  }),
  defineRoute({
    method: 'DELETE',
    path: BOXES,
    summary: 'Delete an empty box',
    access: 'member',
    query: boxAddressSchema,
    handler: ({ query, write }) => write((w) => deleteBox(w, query)),
  }),
]

const tubeRoutes = [
  defineRoute({
    method: 'GET',
    path: TUBES,
    summary: 'The tubes of the records that a filter finds, for labels and pick lists',
    access: 'member',
    query: tubeQuerySchema,
    returns: tubeListSchema,
    handler: ({ ctx, actor, query }) => listTubes(ctx.db, actor, query),
  }),
  defineRoute({
    method: 'GET',
    path: `${TUBES}find/`,
    summary: 'The tubes that a scanned code stands for',
    access: 'member',
    query: z.object({ code: z.string().trim().max(200) }),
    returns: z.object({ results: z.array(tubeSchema) }),
    handler: async ({ ctx: { db }, actor, query }) => ({
      results: await findByCode(allTubes(db.read), query.code, (rows) => presentTubes(db.read, actor, rows)),
    }),
  }),
  defineRoute({
    method: 'POST',
    path: `${TUBES}:id/`,
    summary: 'Place, move, use up, send out or take back an aliquot',
    access: 'member',
    params: idParams,
    body: z.intersection(tubeActionSchema, z.object({ version: z.int().nullish() })),
    returns: tubeSchema,
    handler: ({ actor, params, body, write }) =>
      write(async (w) => {
        const present = async () =>
          (await presentTubes(w.db, actor, allTubes(w.db).where('aliquots.id', '=', params.id)))[0]
        const [stored, tube] = [await findEntity(w.db, 'aliquot', params.id), await present()]
        if (!stored || !tube) throw notFound(`Alíquota ${params.id} não encontrada`)
        if (!tube.is_owner)
          throw forbidden('Este tubo é de outra pessoa. Apenas o responsável pode alterá-lo.')
        await requireVersion(body.version, stored, () => tube)
        await applyAction(w, stored, body)
        return present()
      }),
  }),
]

export const storageFeature: Feature = { capabilities: ['storage'], routes: [...boxRoutes, ...tubeRoutes] }
