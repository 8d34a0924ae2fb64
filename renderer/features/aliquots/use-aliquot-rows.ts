import { useForm } from '@mantine/form'
import { useCallbackRef } from '@mantine/hooks'
import { useEffect, useEffectEvent, useState } from 'react'
import { z } from 'zod'
import { tubeNumber } from '../../../electron/domain/aliquots/number.ts'
import type { Aliquot } from '../../../electron/domain/aliquots/schemas.ts'
import { AppError } from '../../../electron/domain/app-error.ts'
import { carriedOver } from '../../../electron/domain/deposit/carry.ts'
import { checkForm, formWarnings } from '../../../electron/domain/deposit/check-form.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError, notifySuccess, notifyWarning } from '../../ui/notify.tsx'
import { useAction, useInvalidate } from '../../ui/use-call.ts'
import { useFormDraft } from '../../ui/form/use-form-draft.ts'
import { type Editing, editingSchema, formErrors, saveEditing } from '../../ui/form/editing.ts'
import { OUTDATED } from '../../ui/form/use-extras.ts'
import { useSubmit } from '../../ui/form/use-submit.ts'
import { TOAST_MS } from '../../ui/form/timings.ts'
import { rememberLast } from '../../ui/form/workstation-store.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { holdsTyping, keyOf, newRow, nextNumber, numberOf, overlay, savedRow, stateOf } from './rows.ts'

const draftSchema = z.array(editingSchema)

function under(row: Editing, errors: Record<string, string[]>): Record<string, string[]> {
  return Object.fromEntries(
    Object.entries(errors).map(([name, messages]) => [`${keyOf(row)}.${name}`, messages]),
  )
}

/** The rows of one sample's aliquots. An error's path is its row's key, a dot and its field. */
export function useAliquotRows(
  materialSampleId: string,
  stored: readonly Aliquot[],
  sampleDate?: string | null,
) {
  const vocabularies = useVocabularies()
  const [opening] = useState(() => overlay(stored, []))
  const form = useForm({ initialValues: { rows: opening }, clearInputErrorOnChange: false })
  const submit = useSubmit(form.setErrors)
  const upsert = useAction('aliquots.save')
  const deletion = useAction('aliquots.delete', { invalidates: OUTDATED })
  const invalidate = useInvalidate()
  const { rows } = form.values
  const typed = rows.filter(holdsTyping)
  const nameOf = (row: Editing) => tubeNumber(numberOf(row), row.base?.id, stored)

  const change = (next: (rows: Editing[]) => Editing[]) =>
    form.setValues({ rows: next(form.getValues().rows) })
  const replace = (row: Editing, next: (row: Editing) => Editing) =>
    change((all) => all.map((other) => (keyOf(other) === keyOf(row) ? next(other) : other)))

  const follow = useEffectEvent(() => change((all) => overlay(stored, all)))
  useEffect(() => follow(), [stored])

  const draft = useFormDraft({
    slot: `aliquots:${materialSampleId}`,
    title: `Alíquotas de ${materialSampleId}`,
    schema: draftSchema,
    data: typed.length > 0 ? typed : null,
    onResume(resumed) {
      change(() => overlay(stored, resumed).filter((row) => row.base || holdsTyping(row)))
      form.clearErrors()
    },
  })

  /** One row at a time, so that one refusal does not undo the rest. Resolves to whether all were saved. */
  async function saveAll(): Promise<boolean> {
    form.clearErrors()
    const pending = form.getValues().rows.filter((row) => stateOf(row) !== 'saved')
    if (pending.length === 0) {
      notifyWarning('Nenhuma mudança detectada', TOAST_MS)
      return false
    }
    const errors: Record<string, string[]> = {}
    for (const row of pending)
      Object.assign(errors, under(row, checkForm('aliquot', row.form, vocabularies, row.base?.form).errors))
    if (Object.keys(errors).length > 0) throw formErrors(errors)

    const done: Editing[] = []
    let failure: AppError | undefined
    for (const row of pending) {
      try {
        const saved = await saveEditing(row, {
          entity: 'aliquot',
          vocabularies,
          send: (save) => upsert.mutateAsync({ ...save, materialSampleId }),
          onMerge: (merged) => replace(row, () => merged),
        })
        replace(row, () => savedRow(saved))
        done.push(row)
        if (!row.base) rememberLast('aliquot', carriedOver('aliquot', row.form))
      } catch (error) {
        if (!(error instanceof AppError)) throw error
        failure ??= error
        Object.assign(errors, under(row, error.fields ?? { row: [error.message] }))
      }
    }
    void invalidate(...OUTDATED)
    const warnings = done.flatMap((row) =>
      formWarnings('aliquot', row.form, vocabularies, sampleDate, row.base?.form),
    )
    for (const message of new Set(warnings.map((warning) => warning.message)))
      notifyWarning(`Salvo com um aviso. ${message}`)

    if (failure) {
      if (done.length === 0) notifyError(failure, 'Erro no salvamento')
      else
        notifyWarning(
          `Salvamento parcial: ${done.length} sucesso(s), ${pending.length - done.length} erro(s)`,
          TOAST_MS,
        )
      throw formErrors(errors)
    }
    const created = done.filter((row) => !row.base).length
    notifySuccess(
      `Salvamento concluído: ${created} criada(s), ${done.length - created} atualizada(s)`,
      TOAST_MS,
    )
    draft.drop()
    return true
  }

  async function remove(row: Editing): Promise<void> {
    if (rows.length === 1) return notifyWarning('Deve haver pelo menos uma alíquota', TOAST_MS)
    const message = `Tem certeza que deseja deletar a alíquota ${nameOf(row)}?`
    if (!(await confirm({ title: 'Deletar alíquota', message, confirmLabel: 'Deletar', danger: true })))
      return
    try {
      if (row.base) await deletion.mutateAsync({ id: row.base.id })
    } catch (error) {
      return notifyError(error)
    }
    change((all) => all.filter((other) => keyOf(other) !== keyOf(row)))
    for (const path of Object.keys(form.errors))
      if (path.startsWith(`${keyOf(row)}.`)) form.clearFieldError(path)
    notifySuccess(row.base ? 'Alíquota deletada com sucesso' : 'Alíquota removida', TOAST_MS)
  }

  function set(row: Editing, changes: TypedForm): void {
    replace(row, (current) => ({ ...current, form: { ...current.form, ...changes } }))
    for (const name of ['row', ...Object.keys(changes)]) form.clearFieldError(`${keyOf(row)}.${name}`)
  }

  // These never change, so that a keystroke draws its own row and not a whole box of them.
  const rowActions = {
    set: useCallbackRef(set),
    setError: useCallbackRef((path: string, message: string) => form.setFieldError(path, message)),
    remove: useCallbackRef(remove),
  }

  return {
    rows,
    nameOf,
    vocabularies,
    submit,
    draft,
    errors: form.errors,
    saveAll,
    rowActions,
    /** Adds `count` rows, blank or like a given one, and returns the first. */
    add(count: number, like?: TypedForm): Editing | undefined {
      const added = Array.from({ length: count }, (_, index) => newRow(nextNumber(rows) + index, like))
      change((all) => [...all, ...added])
      return added[0]
    },
  }
}

export type AliquotRows = ReturnType<typeof useAliquotRows>
