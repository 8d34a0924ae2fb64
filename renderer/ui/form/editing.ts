import { z } from 'zod'
import { aliquotSchema } from '../../../electron/domain/aliquots/schemas.ts'
import { AppError, hasCode } from '../../../electron/domain/app-error.ts'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { checkForm } from '../../../electron/domain/deposit/check-form.ts'
import { type TypedForm, typedFormSchema } from '../../../electron/domain/deposit/drafts.ts'
import { withFollowedCapture } from '../../../electron/domain/deposit/merge.ts'
import type { DepositEntity } from '../../../electron/domain/deposit/row.ts'
import type { RowSave } from '../../../electron/domain/deposit/save.ts'
import { toTypedForm } from '../../../electron/domain/deposit/typed-form.ts'
import { diagnosisSchema } from '../../../electron/domain/diagnoses/schemas.ts'
import { hostSchema } from '../../../electron/domain/hosts/schemas.ts'
import { sampleSchema } from '../../../electron/domain/samples/schemas.ts'
import { askWhichVersion } from './conflict-dialog.tsx'

const SCHEMAS = { host: hostSchema, sample: sampleSchema, aliquot: aliquotSchema, diagnosis: diagnosisSchema }

/** A form, and the saved row that it started from; a new row has none. */
export const editingSchema = z.object({
  form: typedFormSchema,
  base: z.object({ id: z.number(), version: z.number().nullable(), form: typedFormSchema }).nullable(),
})

export type Editing = z.infer<typeof editingSchema>

export interface SavedRow {
  id: number
  version: number | null
  aliquota?: number | null
  supersedes?: number | null
}

/** In a diagnosis form's `target`: no aliquot, but the sample itself. */
export const ON_SAMPLE = 'amostra'

export function editingOf(entity: DepositEntity, row: SavedRow): Editing {
  const links: TypedForm =
    entity === 'diagnosis'
      ? { target: String(row.aliquota ?? ON_SAMPLE), supersedes: String(row.supersedes ?? '') }
      : {}
  const form = { ...toTypedForm(entity, row), ...links }
  return { form, base: { id: row.id, version: row.version, form } }
}

/** The UUID is made here, so that the server knows this form again whatever happens to a reply. */
export function newEditing(entity: DepositEntity, start: TypedForm = {}): Editing {
  return { form: { ...toTypedForm(entity), ...start, uuid: crypto.randomUUID() }, base: null }
}

export function formErrors(fields: Record<string, string[]>): AppError {
  return new AppError('VALIDATION_ERROR', 'Erros de validação', { fields })
}

interface Saving<R> {
  entity: DepositEntity
  vocabularies: Vocabularies
  /** Errors of the inputs that are not catalogue fields. */
  check?(form: TypedForm): Record<string, string[]>
  send(save: RowSave, form: TypedForm): Promise<R>
  /** The person chose between two versions, and this is the form now. */
  onMerge(editing: Editing): void
}

/** Checks and sends a form. When someone else saved first, it shows both versions and sends what the person chooses. */
export async function saveEditing<R>({ form, base }: Editing, saving: Saving<R>): Promise<R> {
  const { entity, vocabularies } = saving
  const checked = checkForm(entity, form, vocabularies, base?.form)
  const errors = { ...saving.check?.(form), ...checked.errors }
  if (Object.keys(errors).length > 0) throw formErrors(errors)
  try {
    return await saving.send({ id: base?.id, version: base?.version, values: checked.values }, form)
  } catch (error) {
    const current = hasCode(error, 'stale_version') && SCHEMAS[entity].safeParse(error.current).data
    if (!current) throw error
    const theirs = editingOf(entity, current)
    const original = base?.form ?? {}
    const chosen =
      withFollowedCapture(original, form, theirs.form) ??
      (await askWhichVersion({ entity, vocabularies, original, mine: form, theirs: theirs.form }))
    if (!chosen) throw error
    const merged = { form: chosen, base: theirs.base }
    saving.onMerge(merged)
    return saveEditing(merged, saving)
  }
}
