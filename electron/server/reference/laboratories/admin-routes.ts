import type { Kysely } from 'kysely'
import { z } from 'zod'
import { inputShape } from '../../../domain/catalogue/schemas.ts'
import { type ManagedLaboratory, managedLaboratorySchema } from '../../../domain/laboratories/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { readValues, requireVersion } from '../../store/changes/input.ts'
import { deleteEntity, insertEntity, updateEntity } from '../../store/changes/store.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { contactsByLaboratory } from './contacts.ts'
import { allLaboratories, requireLaboratory, type StoredLaboratory } from './directory.ts'

const PATH = '/api/ext/admin/laboratories/'
const body = z.looseObject({ ...inputShape('laboratory'), version: z.number().int().nullish() })

async function presenter(db: Kysely<Tables>): Promise<(laboratory: StoredLaboratory) => ManagedLaboratory> {
  const contacts = await contactsByLaboratory(db)
  return (laboratory) =>
    managedLaboratorySchema.parse({ ...laboratory, contacts: contacts.get(laboratory.id) ?? 0 })
}

export const laboratoryAdminRoutes = [
  defineRoute({
    method: 'GET',
    path: PATH,
    summary: 'Every laboratory, with all its fields and how often it was contacted',
    access: 'admin',
    returns: z.object({ results: z.array(managedLaboratorySchema) }),
    handler: async ({ ctx: { db } }) => ({
      results: (await allLaboratories(db.read)).map(await presenter(db.read)),
    }),
  }),
  defineRoute({
    method: 'POST',
    path: PATH,
    summary: 'Add a laboratory to the directory',
    access: 'admin',
    body,
    returns: managedLaboratorySchema,
    status: 201,
    handler: ({ body, write }) =>
      write(async (w) => {
        const present = await presenter(w.db)
        return present(await insertEntity(w, 'laboratory', await readValues(w.db, 'laboratory', body)))
      }),
  }),
  defineRoute({
    method: 'PATCH',
    path: `${PATH}:id/`,
    summary: 'Change a laboratory',
    access: 'admin',
    params: idParams,
    body,
    returns: managedLaboratorySchema,
    handler: ({ params, body, write }) =>
      write(async (w) => {
        const present = await presenter(w.db)
        const stored = await requireLaboratory(w.db, params.id)
        await requireVersion(body.version, stored, () => present(stored))
        return present(
          await updateEntity(w, 'laboratory', stored, await readValues(w.db, 'laboratory', body, stored)),
        )
      }),
  }),
  defineRoute({
    method: 'DELETE',
    path: `${PATH}:id/`,
    summary: 'Take a laboratory out of the directory; diagnoses keep its name',
    access: 'admin',
    params: idParams,
    handler: ({ params, write }) =>
      write(async (w) => deleteEntity(w, 'laboratory', await requireLaboratory(w.db, params.id))),
  }),
]
