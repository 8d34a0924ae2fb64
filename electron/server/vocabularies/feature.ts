import type { Feature } from '../feature.ts'
import { defineRoute } from '../http/route.ts'
import { addedTerms } from './vocabularies.ts'

export const vocabulariesFeature: Feature = {
  capabilities: ['vocabularies'],
  routes: [
    defineRoute({
      method: 'GET',
      path: '/api/ext/vocabularies/',
      summary: 'The terms that administrators added to the built-in vocabularies',
      access: 'member',
      handler: async ({ ctx }) => ({ results: await addedTerms(ctx.db.read) }),
    }),
  ],
}
