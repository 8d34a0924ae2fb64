import type { Endpoints } from '../endpoint.ts'
import { addedTermSchema, newTermSchema, termLabelSchema } from './schemas.ts'

export const vocabulariesEndpoints = {
  'vocabularies.added': {
    route: 'GET /api/ext/vocabularies/',
    summary: 'The terms that administrators added to the built-in vocabularies',
    access: 'member',
    capability: 'vocabularies',
    lists: addedTermSchema,
  },
  'vocabularies.add': {
    route: 'POST /api/ext/vocabularies/',
    summary: 'Add a term to a vocabulary',
    access: 'admin',
    body: newTermSchema,
    returns: addedTermSchema,
    status: 201,
    window: true,
  },
  'vocabularies.rename': {
    route: 'PATCH /api/ext/vocabularies/:id/',
    summary: 'Rename an added term, or say what a technique finds',
    access: 'admin',
    body: termLabelSchema,
    returns: addedTermSchema,
    window: true,
  },
  'vocabularies.remove': {
    route: 'DELETE /api/ext/vocabularies/:id/',
    summary: 'Remove an added term that no record uses',
    access: 'admin',
    window: true,
  },
} as const satisfies Endpoints
