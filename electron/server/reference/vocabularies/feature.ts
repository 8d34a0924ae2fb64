import { z } from 'zod'
import { addedTermSchema, newTermSchema, termLabelSchema } from '../../../domain/vocabularies/schemas.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { addTerm, removeTerm, renameTerm } from './edit-terms.ts'
import { addedTerms } from '../../store/rows/vocabularies.ts'

const PATH = '/api/ext/vocabularies/'

export const vocabulariesFeature: Feature = {
  capabilities: ['vocabularies'],
  routes: [
    defineRoute({
      method: 'GET',
      path: PATH,
      summary: 'The terms that administrators added to the built-in vocabularies',
      access: 'member',
      returns: z.object({ results: z.array(addedTermSchema) }),
      handler: async ({ ctx }) => ({ results: await addedTerms(ctx.db.read) }),
    }),
    defineRoute({
      method: 'POST',
      path: PATH,
      summary: 'Add a term to a vocabulary',
      access: 'admin',
      body: newTermSchema,
      returns: addedTermSchema,
      status: 201,
      handler: ({ body, write }) => write(({ db }) => addTerm(db, body.vocabulary, body.label)),
    }),
    defineRoute({
      method: 'PATCH',
      path: `${PATH}:id/`,
      summary: 'Rename an added term',
      access: 'admin',
      params: idParams,
      body: termLabelSchema,
      returns: addedTermSchema,
      handler: ({ params, body, write }) => write(({ db }) => renameTerm(db, params.id, body.label)),
    }),
    defineRoute({
      method: 'DELETE',
      path: `${PATH}:id/`,
      summary: 'Remove an added term that no record uses',
      access: 'admin',
      params: idParams,
      handler: ({ params, write }) => write(({ db }) => removeTerm(db, params.id)),
    }),
  ],
}
