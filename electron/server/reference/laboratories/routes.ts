import { addContact } from './contacts.ts'
import { allLaboratories, filterOptions, matches, presentLaboratory, requireLaboratory } from './directory.ts'
import type { Routes } from '../../store/calls/routes.ts'

export const laboratoryRoutes = {
  'laboratories.list': async ({ ctx }) => (await allLaboratories(ctx.db.read)).map(presentLaboratory),

  async 'laboratories.search'({ ctx, query }) {
    const filter = { ...query, search: query.search ?? query.q ?? query.busca }
    const found = (await allLaboratories(ctx.db.read)).filter((laboratory) => matches(laboratory, filter))
    return { count: found.length, results: found.map(presentLaboratory) }
  },

  'laboratories.options': async ({ ctx }) => filterOptions(await allLaboratories(ctx.db.read)),

  'laboratories.get': async ({ ctx, params }) =>
    presentLaboratory(await requireLaboratory(ctx.db.read, params.id)),

  'laboratories.contact': ({ params, write }) =>
    write(async (writer) => {
      await addContact(writer.db, (await requireLaboratory(writer.db, params.id)).id)
      return { detail: 'Contato registrado.' }
    }),
} satisfies Routes
