import { z } from 'zod'
import { bodyOf, listQuery, optionalCode } from '../deposit/requests.ts'
import type { Endpoints } from '../endpoint.ts'
import { pageOf } from '../page.ts'
import { aliquotSchema } from './schemas.ts'

const aliquotBody = bodyOf('aliquot', {
  material_sample_id_input: optionalCode,
  materialSampleID: optionalCode,
})

export const aliquotsEndpoints = {
  'aliquots.list': {
    route: 'GET /api/aliquotas/',
    summary: 'List aliquots, of one sample or of all',
    access: 'member',
    long: (query: { material_sample_id?: string }) => !query.material_sample_id,
    query: listQuery.extend({ material_sample_id: z.string().max(200).optional() }),
    returns: pageOf(aliquotSchema),
    lists: aliquotSchema,
  },
  'aliquots.read': {
    route: 'GET /api/aliquotas/:id/',
    summary: 'One aliquot',
    access: 'member',
    returns: aliquotSchema,
  },
  'aliquots.create': {
    route: 'POST /api/aliquotas/',
    summary: 'Create an aliquot',
    access: 'member',
    body: aliquotBody,
    returns: aliquotSchema,
    status: 201,
  },
  'aliquots.update': {
    route: 'PUT /api/aliquotas/:id/',
    summary: 'Change the fields sent',
    access: 'member',
    body: aliquotBody,
    returns: aliquotSchema,
  },
  'aliquots.delete': {
    route: 'DELETE /api/aliquotas/:id/',
    summary: 'Delete an aliquot that has no diagnosis',
    access: 'member',
  },
} as const satisfies Endpoints
