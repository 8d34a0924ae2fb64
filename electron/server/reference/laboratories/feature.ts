import { z } from 'zod'
import {
  laboratoryFilterSchema,
  laboratoryOptionsSchema,
  laboratorySchema,
} from '../../../domain/laboratories/schemas.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { laboratoryAdminRoutes } from './admin-routes.ts'
import { addContact } from './contacts.ts'
import { allLaboratories, filterOptions, matches, presentLaboratory, requireLaboratory } from './directory.ts'

const PATH = '/api/laboratory/laboratorios/'
const { search } = laboratoryFilterSchema.shape

const publicRoutes = [
  defineRoute({
    method: 'GET',
    path: PATH,
    summary: 'Every partner laboratory',
    access: 'public',
    returns: z.array(laboratorySchema),
    handler: async ({ ctx }) => (await allLaboratories(ctx.db.read)).map(presentLaboratory),
  }),
  defineRoute({
    method: 'GET',
    path: `${PATH}buscar/`,
    summary: 'Laboratories by host, sample type, pathogen, and name or e-mail',
    access: 'public',
    // The base API gives the free text no name, so the usual ones are all taken.
    query: laboratoryFilterSchema.extend({ q: search, busca: search }),
    returns: z.object({ count: z.number(), results: z.array(laboratorySchema) }),
    async handler({ ctx, query }) {
      const filter = { ...query, search: query.search ?? query.q ?? query.busca }
      const found = (await allLaboratories(ctx.db.read)).filter((laboratory) => matches(laboratory, filter))
      return { count: found.length, results: found.map(presentLaboratory) }
    },
  }),
  defineRoute({
    method: 'GET',
    path: `${PATH}opcoes-filtro/`,
    summary: 'The hosts, sample types and pathogens that some laboratory takes',
    access: 'public',
    returns: laboratoryOptionsSchema,
    handler: async ({ ctx }) => filterOptions(await allLaboratories(ctx.db.read)),
  }),
  defineRoute({
    method: 'GET',
    path: `${PATH}:id/`,
    summary: 'One laboratory',
    access: 'public',
    params: idParams,
    returns: laboratorySchema,
    handler: async ({ ctx, params }) => presentLaboratory(await requireLaboratory(ctx.db.read, params.id)),
  }),
  defineRoute({
    method: 'POST',
    path: `${PATH}:id/contatar/`,
    summary: 'Count a contact with a laboratory; no message is sent',
    access: 'public',
    params: idParams,
    returns: z.object({ detail: z.string() }),
    handler: ({ params, write }) =>
      write(async (w) => {
        await addContact(w.db, (await requireLaboratory(w.db, params.id)).id)
        return { detail: 'Contato registrado.' }
      }),
  }),
]

export const laboratoriesFeature: Feature = {
  capabilities: ['laboratory-admin'],
  routes: [...publicRoutes, ...laboratoryAdminRoutes],
}
