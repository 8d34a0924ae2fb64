import { createContext, type ReactNode, use, useCallback, useLayoutEffect, useRef } from 'react'
import { fieldsOf } from '../../../electron/domain/catalogue/entities.ts'
import { AMOUNT_FIELDS, isLocked } from '../../../electron/domain/catalogue/origin.ts'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { type FormWarning, parseForm } from '../../../electron/domain/deposit/check-form.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import type { DepositEntity } from '../../../electron/domain/deposit/row.ts'
import { pickTyped, textOf } from '../../../electron/domain/deposit/typed-form.ts'
import { FieldInput, type FieldOptions } from './field-input.tsx'
import classes from './form.module.css'

export interface FieldSet {
  entity: DepositEntity
  vocabularies: Vocabularies
  values: TypedForm
  errors: Record<string, ReactNode>
  warnings: readonly FormWarning[]
  set(changes: TypedForm): void
  setError(name: string, message: string): void
  /** For the rows of a table: tells one row's inputs from another's, in the form and to a screen reader. */
  row?: { path: string; label: string }
}

export const Fields = createContext<FieldSet | null>(null)

export function useFields(): FieldSet {
  const fields = use(Fields)
  if (!fields) throw new Error('A field was rendered outside a form')
  return fields
}

/** The types that are checked, and tidied, as the focus leaves. */
const PARSED_ON_BLUR = ['date', 'number', 'integer', 'latitude', 'longitude', 'position']

interface FieldProps extends FieldOptions {
  name: string
  /** In the columns of a `FieldGrid`. */
  span?: number
  /** Called in place of the plain change, for a field that others depend on. */
  onSet?(changes: TypedForm): void
}

/** One catalogue field of the enclosing form. Its label, input, options and parser all come from the catalogue. */
export function Field({ name, span = 1, onSet, ...options }: FieldProps) {
  const fields = useFields()
  const { entity, values, vocabularies, row } = fields
  const field = fieldsOf(entity)[name]

  // Stable callbacks let the other inputs of a long form skip each keystroke's render.
  const latest = useRef({ fields, onSet })
  useLayoutEffect(() => {
    latest.current = { fields, onSet }
  })
  const set = useCallback(
    (changes: TypedForm) => (latest.current.onSet ?? latest.current.fields.set)(changes),
    [],
  )
  const check = useCallback(() => {
    const { entity, values, vocabularies, setError } = latest.current.fields
    const [message] = parseForm(entity, pickTyped(values, [name]), vocabularies).errors[name] ?? []
    if (message) setError(name, message)
  }, [name])

  if (!field) throw new Error(`${entity} has no field ${name}`)
  const origin = { origin_lab: textOf(values.origin_lab) }
  const municipality = Object.entries(fieldsOf(entity)).find(
    ([, other]) => other.type === 'municipality' && other.ufField === name,
  )
  return (
    <div style={{ gridColumn: `span ${span}` }} className={classes.field}>
      <FieldInput
        name={name}
        path={row ? `${row.path}.${name}` : name}
        rowLabel={row?.label}
        field={field}
        vocabularies={vocabularies}
        value={values[name] ?? ''}
        error={fields.errors[name]}
        warning={fields.warnings.find((warning) => warning.field === name)?.message}
        scope={textOf(
          values[
            field.type === 'municipality'
              ? (field.ufField ?? '')
              : name === 'patogeno_scientific_name'
                ? 'target_pathogen'
                : ''
          ],
        )}
        clears={name === 'target_pathogen' ? 'patogeno_scientific_name' : municipality?.[0]}
        set={set}
        onBlur={PARSED_ON_BLUR.includes(field.type) ? check : undefined}
        {...options}
        disabled={options.disabled || (!AMOUNT_FIELDS.includes(name) && isLocked(entity, origin, name))}
      />
    </div>
  )
}

export function FieldGrid({ children }: { children: ReactNode }) {
  return <div className={classes.grid}>{children}</div>
}
