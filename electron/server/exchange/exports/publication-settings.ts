import type { Kysely } from 'kysely'
import { EXPORT_FORMATS, type ExportFormat } from '../../../domain/exports/formats.ts'
import {
  missingFor,
  type Publication,
  PUBLICATION_LABELS,
  publicationSchema,
} from '../../../domain/exports/publication.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import type { Routes } from '../../store/calls/routes.ts'

const keyOf = (userUuid: string): string => `publication:${userUuid}`

export async function readPublication(db: Kysely<Tables>, userUuid: string): Promise<Publication> {
  return (await readSetting(db, keyOf(userUuid), publicationSchema)) ?? publicationSchema.parse({})
}

export function requireMetadata(format: ExportFormat, publication: Publication): void {
  const { standard } = EXPORT_FORMATS[format]
  const missing = standard ? missingFor(standard, publication).map((name) => PUBLICATION_LABELS[name]) : []
  if (missing.length > 0)
    throw badRequest(
      `Faltam dados da publicação: ${missing.join(', ')}. Preencha-os no aplicativo, em Exportar > Dados da publicação.`,
      'publication_incomplete',
    )
}

export const publicationRoutes = {
  'exports.publication': ({ ctx, actor }) => readPublication(ctx.db.read, actor.uuid),

  'exports.savePublication': ({ actor, body, write }) =>
    write(async (writer) => {
      await writeSetting(writer.db, keyOf(actor.uuid), body)
      return body
    }),
} satisfies Routes
