import { fieldEntries, type Values } from '../../../domain/catalogue/entities.ts'
import { parseValues } from '../../../domain/catalogue/parse-values.ts'
import { type ServerDraft, type TypedForm, typedFormSchema } from '../../../domain/deposit/drafts.ts'
import { toTypedForm } from '../../../domain/deposit/typed-form.ts'
import { hostLabel } from '../../../domain/hosts/schemas.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { wireContext } from '../../store/changes/input.ts'
import { deleteEntity } from '../../store/changes/apply.ts'
import { badRequest, notFound } from '../../platform/http/errors.ts'
import { type Db, draftHosts, findHost, findSample, samplesWithHosts } from '../../store/visibility/find.ts'

/** Beside the fields: the draft to overwrite (its `uuid` does as well), and the form as typed. */

export function alreadyFinished(): Error {
  return badRequest('Este formulário já foi salvo como registro. Abra-o em Meus Registros.', 'not_a_draft')
}

/** A draft is never refused: what parses goes to its columns, and the form keeps the rest as it was typed. */
export async function readDraft<E extends 'host' | 'sample'>(
  db: Db,
  entity: E,
  body: Record<string, unknown> & { draft_form?: TypedForm | null },
): Promise<Partial<Values<E>> & { is_draft: number; draft_form: string }> {
  const { values, errors } = parseValues(entity, body, await wireContext(db))
  const form = toTypedForm(entity, values)
  const columns: Record<string, unknown> = {}
  for (const [name, field] of fieldEntries(entity)) {
    const raw = body[name] ?? body[field.formName ?? name]
    if (errors[name] && typeof raw !== 'object' && !field.generated) form[name] = String(raw)
    if (!field.generated) columns[name] = (values as Record<string, unknown>)[name] ?? null
  }
  return {
    ...(columns as Partial<Values<E>>),
    is_draft: 1,
    draft_form: JSON.stringify(body.draft_form ?? form),
  }
}

/** The columns that turn a draft into a finished row. Nothing of the draft survives but what is sent again. */
export function finishing<E extends 'host' | 'sample'>(entity: E) {
  const blanks = fieldEntries(entity).flatMap(([name]) => (name === 'uuid' ? [] : [[name, null]]))
  return { ...(Object.fromEntries(blanks) as Partial<Values<E>>), is_draft: 0, draft_form: null }
}

function formOf({ draft_form, uuid }: { draft_form: string | null; uuid: string }): TypedForm {
  return { ...typedFormSchema.parse(JSON.parse(draft_form ?? '{}')), uuid }
}

export const draftRoutes = {
  async 'deposit.drafts'({ ctx, actor }) {
    const hosts = await draftHosts(ctx.db.read, actor)
      .select(['id', 'uuid', 'modified', 'draft_form'])
      .execute()
    const samples = await samplesWithHosts(ctx.db.read)
      .select(['samples.id', 'samples.uuid', 'samples.modified', 'samples.draft_form', 'samples.host_id'])
      .select(['hosts.catalog_number', 'hosts.other_catalog_numbers', 'hosts.scientific_name'])
      .where('samples.created_by_id', '=', actor.id)
      .where((eb) => eb('samples.is_draft', '=', eb.lit(1)))
      .execute()
    const results: ServerDraft[] = [
      ...hosts.map((row) => ({ entity: 'host' as const, row, host_id: null, host_label: null })),
      ...samples.map((row) => ({
        entity: 'sample' as const,
        row,
        host_id: row.host_id,
        host_label: hostLabel(row),
      })),
    ].map(({ row, ...draft }) => ({ ...draft, id: row.id, modified: row.modified, form: formOf(row) }))
    return { results: results.sort((a, b) => b.modified.localeCompare(a.modified)) }
  },

  'deposit.discardDraft': ({ actor, params: { entity, id }, write }) =>
    write(async (writer) => {
      const row =
        entity === 'host'
          ? await findHost(writer.db, actor, id)
          : (await findSample(writer.db, actor, id))?.sample
      if (!row?.is_draft) throw notFound('Rascunho não encontrado.')
      await deleteEntity(writer, entity, row)
    }),
} satisfies Routes
