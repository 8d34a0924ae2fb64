import { useForm } from '@mantine/form'
import { useDebouncedValue } from '@mantine/hooks'
import { useEffect, useEffectEvent, useMemo, useState } from 'react'
import { carriedOver } from '../../../electron/domain/deposit/carry.ts'
import { applied, formWarnings, parseForm } from '../../../electron/domain/deposit/check-form.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import type { DepositEntity } from '../../../electron/domain/deposit/row.ts'
import type { RowSave, SentValues } from '../../../electron/domain/deposit/save.ts'
import { pickTyped, typedChanges } from '../../../electron/domain/deposit/typed-form.ts'
import { notifyWarning } from '../notify.tsx'
import { useVocabularies } from '../use-vocabularies.ts'
import { useFormDraft } from './use-form-draft.ts'
import { rememberLast } from './workstation-store.ts'
import { type Editing, editingOf, editingSchema, newEditing, type SavedRow, saveEditing } from './editing.ts'
import type { FieldSet } from './field.tsx'
import { useSubmit } from './use-submit.ts'

const WARNING_DELAY_MS = 500

/** A form's values and what is said about them, as its fields take them. */
export function useFieldSet(
  entity: DepositEntity,
  start: TypedForm,
  parentDate?: string | null,
  original?: TypedForm,
) {
  const vocabularies = useVocabularies()
  const form = useForm<TypedForm>({ initialValues: start })
  // A warning waits for a pause, since a half-typed value would raise one, and goes as soon as its cause does.
  const current = useMemo(
    () => formWarnings(entity, form.values, vocabularies, parentDate, original),
    [entity, form.values, vocabularies, parentDate, original],
  )
  const [settled] = useDebouncedValue(current, WARNING_DELAY_MS)
  const warnings = current.filter(({ message }) => settled.some((earlier) => earlier.message === message))
  const fields: FieldSet = {
    entity,
    vocabularies,
    values: form.values,
    errors: form.errors,
    warnings,
    set(changes) {
      for (const [name, value] of Object.entries(changes)) form.setFieldValue(name, value)
    },
    setError: form.setFieldError,
  }
  return { form, fields, submit: useSubmit(form.setErrors) }
}

interface Options {
  entity: DepositEntity
  /** The saved row to edit. Without it the form makes a new one, from `start`. */
  row?: SavedRow
  start?: TypedForm
  slot: string
  title(form: TypedForm): string
  /** The capture's or the sampling's, which this row's date should not precede. */
  parentDate?: string | null
}

/** The form of one host, sample or diagnosis: its rules, its draft on the workstation, and its save. */
export function useEntityForm({ entity, row, start, slot, title, parentDate }: Options) {
  const [opening] = useState(() => (row ? editingOf(entity, row) : newEditing(entity, start)))
  const [base, setBase] = useState(opening.base)
  /** The form as it last was when nothing in it could be lost. */
  const [safe, setSafe] = useState(opening.form)
  const { form, fields, submit } = useFieldSet(entity, opening.form, parentDate, base?.form)
  const dirty = typedChanges(safe, form.values).length > 0

  function show(editing: Editing) {
    form.setValues(editing.form)
    form.clearErrors()
    setBase(editing.base)
    if (editing.base) setSafe(editing.base.form)
  }

  const draft = useFormDraft({
    slot,
    title: title(form.values),
    schema: editingSchema,
    data: dirty ? { form: form.values, base } : null,
    onResume: show,
  })

  const follow = useEffectEvent((latest: SavedRow) => {
    if (!dirty && (latest.version ?? 0) > (base?.version ?? 0)) show(editingOf(entity, latest))
  })
  useEffect(() => {
    if (row) follow(row)
  }, [row])

  return {
    fields,
    submit,
    draft,
    dirty,
    isNew: base === null,

    /** Sets values that nobody typed, and that are therefore no reason to keep a draft. */
    prefill(values: TypedForm) {
      fields.set(values)
      setSafe((before) => ({ ...before, ...values }))
    },

    /** Call it inside `submit.run`. */
    async save<R extends SavedRow>(
      send: (save: RowSave, form: TypedForm) => Promise<R>,
      check?: (form: TypedForm) => Record<string, string[]>,
    ): Promise<R> {
      const { vocabularies } = fields
      let typed = form.getValues()
      function onMerge(merged: Editing) {
        typed = merged.form
        show(merged)
      }
      const saved = await saveEditing({ form: typed, base }, { entity, vocabularies, send, check, onMerge })
      for (const { message } of formWarnings(entity, typed, vocabularies, parentDate, base?.form))
        notifyWarning(`Salvo com um aviso. ${message}`)
      if (!base) rememberLast(entity, carriedOver(entity, applied(entity, typed)))

      // A save may wait long for an import. What was typed meanwhile stays, as an unsaved change.
      const later = pickTyped(form.getValues(), typedChanges(typed, form.getValues()))
      if (Object.keys(later).length === 0) draft.drop()
      const stored = editingOf(entity, saved)
      show({ ...stored, form: { ...stored.form, ...later } })
      return saved
    },

    /** Stores the form on the server. Where drafts cannot be listed from there, the workstation keeps its copy. */
    async saveDraft(
      send: (draft: { values: SentValues; form: TypedForm }) => Promise<void>,
      listed: boolean,
    ) {
      const typed = form.getValues()
      const { values } = parseForm(entity, applied(entity, typed), fields.vocabularies)
      const filled = Object.entries(values).flatMap(([name, value]) =>
        value == null ? [] : [[name, value] as const],
      )
      await send({ values: Object.fromEntries(filled), form: typed })
      if (listed) setSafe(typed)
    },
  }
}
