import { addTerm, removeTerm, renameTerm } from './edit-terms.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { addedTerms } from '../../store/rows/vocabularies.ts'

export const vocabularyRoutes = {
  'vocabularies.added': async ({ ctx }) => ({ results: await addedTerms(ctx.db.read) }),

  'vocabularies.add': ({ body, write }) =>
    write(({ db }) => addTerm(db, body.vocabulary, body.label, body.detection)),

  'vocabularies.rename': ({ params, body, write }) => write((writer) => renameTerm(writer, params.id, body)),

  'vocabularies.remove': ({ params, write }) => write(({ db }) => removeTerm(db, params.id)),
} satisfies Routes
