import { z } from 'zod'
import { draftShape, bodyOf, listQuery, optionalCode, optionalId } from '../deposit/requests.ts'
import { idSchema, type Endpoints } from '../endpoint.ts'
import { pageOf } from '../page.ts'
import { sampleSchema } from './schemas.ts'

const newSample = bodyOf('sample', {
  hospedeiro: optionalId,
  catalog_number: optionalCode,
  is_draft: z.boolean().nullish(),
  ...draftShape,
})

export const samplesEndpoints = {
  'samples.create': {
    route: 'POST /api/amostras/',
    summary: 'Create a sample with its collection deposit, or finish the draft that has the same UUID',
    access: 'member',
    body: newSample,
    returns: sampleSchema,
    status: 201,
    failure: 'Erro ao criar amostra',
  },
  'samples.saveDraft': {
    route: 'POST /api/amostras/save_draft/',
    summary: 'Store an unfinished sample, however incomplete',
    access: 'member',
    body: newSample,
    returns: sampleSchema,
    status: 201,
    failure: 'Erro ao salvar rascunho da amostra',
  },
  'samples.list': {
    route: 'GET /api/amostras/',
    summary: "List a host's samples in order, or all samples, the newest first",
    access: 'member',
    long: (query: { search?: string; hospedeiro?: number }) => !!query.search || !query.hospedeiro,
    query: listQuery.extend({
      hospedeiro: idSchema.optional(),
      search: z.string().trim().max(200).optional(),
      mine: z.stringbool().optional(),
      fields: z.string().max(2000).optional().describe('The fields to send beside the id, joined by commas'),
    }),
    returns: pageOf(sampleSchema),
    lists: sampleSchema,
  },
  'samples.read': {
    route: 'GET /api/amostras/:id/',
    summary: 'One sample',
    access: 'member',
    returns: sampleSchema,
    window: true,
    failure: 'Erro ao obter amostra',
  },
  'samples.update': {
    route: 'PUT /api/ext/samples/:id/',
    summary: 'Change the fields sent',
    access: 'member',
    body: bodyOf('sample', {}),
    returns: sampleSchema,
  },
} as const satisfies Endpoints
