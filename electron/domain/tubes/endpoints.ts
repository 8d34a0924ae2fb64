import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import {
  boxAddressSchema,
  boxContentsSchema,
  boxLayoutSchema,
  boxSchema,
  tubeActionSchema,
  tubeListSchema,
  tubeQuerySchema,
  tubeSchema,
} from './schemas.ts'
import { scanOf } from '../scan.ts'

export const tubesEndpoints = {
  'tubes.boxes': {
    route: 'GET /api/ext/storage/boxes/',
    summary: 'Every box, in freezer order',
    access: 'member',
    capability: 'storage',
    long: true,
    lists: boxSchema,
    window: true,
  },
  'tubes.box': {
    route: 'GET /api/ext/storage/boxes/contents/',
    summary: 'One box and its tubes',
    access: 'member',
    query: boxAddressSchema,
    returns: boxContentsSchema,
    window: true,
  },
  'tubes.createBox': {
    route: 'POST /api/ext/storage/boxes/',
    summary: 'Make an empty box',
    access: 'member',
    body: boxLayoutSchema,
  },
  'tubes.updateBox': {
    route: 'PUT /api/ext/storage/boxes/',
    summary: 'Rename, move or resize a box. With tubes of others in it, only an administrator may',
    access: 'member',
    query: boxAddressSchema,
    body: boxLayoutSchema,
  },
  'tubes.deleteBox': {
    route: 'DELETE /api/ext/storage/boxes/',
    summary: 'Delete an empty box',
    access: 'member',
    query: boxAddressSchema,
    window: true,
  },
  'tubes.list': {
    route: 'GET /api/ext/storage/tubes/',
    summary: 'The tubes of the records that a filter finds, for labels and pick lists',
    access: 'member',
    long: true,
    query: tubeQuerySchema,
    returns: tubeListSchema,
  },
  'tubes.find': {
    route: 'GET /api/ext/storage/tubes/find/',
    summary: 'The tubes that a scanned code stands for, or when its tube was removed',
    access: 'member',
    query: z.object({ code: z.string().trim().max(200, 'O código lido é longo demais.') }),
    returns: scanOf(tubeSchema),
  },
  'tubes.act': {
    route: 'POST /api/ext/storage/tubes/:id/',
    summary: 'Place, move, use up, send out or take back an aliquot',
    access: 'member',
    body: z.intersection(tubeActionSchema, z.object({ version: z.int().nullish() })),
    returns: tubeSchema,
    window: true,
  },
} as const satisfies Endpoints
