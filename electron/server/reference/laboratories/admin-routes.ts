import type { Kysely } from 'kysely'
import { type ManagedLaboratory, managedLaboratorySchema } from '../../../domain/laboratories/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { readValues, requireVersion } from '../../store/changes/input.ts'
import { deleteEntity, insertEntity, updateEntity } from '../../store/changes/apply.ts'
import { contactsByLaboratory } from './contacts.ts'
import { allLaboratories, requireLaboratory, type StoredLaboratory } from './directory.ts'

async function presenter(db: Kysely<Tables>): Promise<(laboratory: StoredLaboratory) => ManagedLaboratory> {
  const contacts = await contactsByLaboratory(db)
  return (laboratory) =>
    managedLaboratorySchema.parse({ ...laboratory, contacts: contacts.get(laboratory.id) ?? 0 })
}

export const laboratoryAdminRoutes = {
  'laboratories.managed': async ({ ctx: { db } }) => ({
    results: (await allLaboratories(db.read)).map(await presenter(db.read)),
  }),

  'laboratories.create': ({ body, write }) =>
    write(async (writer) => {
      const present = await presenter(writer.db)
      return present(
        await insertEntity(writer, 'laboratory', await readValues(writer.db, 'laboratory', body)),
      )
    }),

  'laboratories.update': ({ params, body, write }) =>
    write(async (writer) => {
      const present = await presenter(writer.db)
      const stored = await requireLaboratory(writer.db, params.id)
      await requireVersion(body.version, stored, () => present(stored))
      return present(
        await updateEntity(
          writer,
          'laboratory',
          stored,
          await readValues(writer.db, 'laboratory', body, stored),
        ),
      )
    }),

  'laboratories.remove': ({ params, write }) =>
    write(async (writer) =>
      deleteEntity(writer, 'laboratory', await requireLaboratory(writer.db, params.id)),
    ),
} satisfies Routes
