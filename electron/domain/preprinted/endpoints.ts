import { z } from 'zod'
import { formatCount } from '../counts.ts'
import { type Endpoints, idSchema } from '../endpoint.ts'
import { batchSchema, MAX_BATCH_ANIMALS } from './batch.ts'

const ANIMALS = `Informe de 1 a ${formatCount(MAX_BATCH_ANIMALS)} animais.`

export const preprintedEndpoints = {
  'preprinted.list': {
    route: 'GET /api/ext/label-batches/',
    summary: 'The labels that the caller and their work groups printed ahead of a catch, newest first',
    access: 'member',
    capability: 'preprinted',
    lists: batchSchema,
    window: true,
  },
  'preprinted.reserve': {
    route: 'POST /api/ext/label-batches/',
    summary: "Reserve the codes of a number of animals, with a kit's samples and tubes. It makes no record",
    access: 'member',
    body: z.object({
      kit: idSchema,
      animals: z.int(ANIMALS).min(1, ANIMALS).max(MAX_BATCH_ANIMALS, ANIMALS),
    }),
    returns: batchSchema,
    status: 201,
    window: true,
  },
} as const satisfies Endpoints
