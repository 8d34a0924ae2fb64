import { type Aliquot, ALIQUOT_DEFAULTS } from '../../../electron/domain/aliquots/schemas.ts'
import { CARRIED } from '../../../electron/domain/deposit/carry.ts'
import { editedFields, SAME_INSTITUTION } from '../../../electron/domain/deposit/check-form.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import { pickTyped, textOf, typedChanges } from '../../../electron/domain/deposit/typed-form.ts'
import { type Editing, editingOf, newEditing } from '../../ui/form/editing.ts'

/** A base server has no UUIDs, so there a saved row goes by its id. */
export function keyOf({ form, base }: Editing): string {
  return textOf(form.uuid) || `id${base?.id}`
}

export function numberOf({ form }: Editing): number {
  return Number(textOf(form.material_entity)) || 0
}

export function nextNumber(rows: readonly Editing[]): number {
  return Math.max(0, ...rows.map(numberOf)) + 1
}

export function newRow(number: number, like: TypedForm = {}): Editing {
  return newEditing('aliquot', {
    ...ALIQUOT_DEFAULTS,
    ...pickTyped(like, CARRIED.aliquot),
    material_entity: String(number),
  })
}

/** The fixed locality of a tube that stays is not something that anyone typed. */
export function savedRow(aliquot: Aliquot): Editing {
  return editingOf('aliquot', {
    ...aliquot,
    ...(aliquot.locality === SAME_INSTITUTION && { locality: null }),
  })
}

export function stateOf({ form, base }: Editing): 'new' | 'changed' | 'saved' {
  if (!base) return 'new'
  return editedFields('aliquot', base.form, form).length > 0 ? 'changed' : 'saved'
}

const UNTOUCHED = newRow(0).form

/** Whether anything typed would be lost with this row. */
export function holdsTyping(row: Editing): boolean {
  return row.base
    ? stateOf(row) === 'changed'
    : typedChanges(UNTOUCHED, row.form).some((name) => name !== 'material_entity')
}

/**
 * The server's aliquots, with what is being typed laid over them. A changed row whose aliquot someone deleted comes back
 * as a new one, and there is always at least one row.
 */
export function overlay(stored: readonly Aliquot[], typed: readonly Editing[]): Editing[] {
  const isSame = (row: Editing, { id, uuid }: Aliquot) => row.base?.id === id || row.form.uuid === uuid
  const saved = stored.map(
    (aliquot) => typed.find((row) => isSame(row, aliquot) && holdsTyping(row)) ?? savedRow(aliquot),
  )
  const isTaken = (row: Editing) => saved.some((other) => numberOf(other) === numberOf(row))
  const unsaved = typed
    .filter((row) => !stored.some((aliquot) => isSame(row, aliquot)))
    .filter((row) => holdsTyping(row) || (!row.base && !isTaken(row)))
    .map((row) => (row.base ? newEditing('aliquot', row.form) : row))
  const rows = [...saved, ...unsaved]
  return rows.length > 0 ? rows : [newRow(1)]
}
