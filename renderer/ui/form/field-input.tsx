import { Checkbox, NativeSelect, TagsInput, Text, Textarea, TextInput } from '@mantine/core'
import { memo, type ReactNode } from 'react'
import type { Field } from '../../../electron/domain/catalogue/field.ts'
import { formatDecimal, labelWithUnit } from '../../../electron/domain/catalogue/format-field.ts'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import type { TypedForm, TypedValue } from '../../../electron/domain/deposit/drafts.ts'
import { tidyDate } from '../../../electron/domain/deposit/typed-form.ts'
import { parseCoordinate } from '../../../electron/domain/parse/coordinate.ts'
import { MunicipalitySelect, UfSelect } from '../pickers/place-fields.tsx'
import { PathogenSearch } from '../pickers/pathogen-search.tsx'
import { SpeciesSearch } from '../pickers/species-search.tsx'
import { termOptions } from '../use-vocabularies.ts'
import { ExtrasInput } from './extras-input.tsx'

export interface FieldOptions {
  label?: string
  placeholder?: string
  /** Shows the asterisk on a field that the catalogue does not always require. */
  required?: boolean
  disabled?: boolean
  readOnly?: boolean
  autoFocus?: boolean
  /** In a table: small, and named by its column. */
  bare?: boolean
  /** A boolean as a list of Sim and Não; `blank` lets it go unanswered. */
  yesNo?: boolean | 'blank'
}

interface FieldInputProps extends FieldOptions {
  name: string
  path: string
  rowLabel?: string
  field: Field
  vocabularies: Vocabularies
  value: TypedValue
  error: ReactNode
  warning?: string
  /** What narrows a search: a municipality's UF, or a pathogen's category. */
  scope: string
  /** The field that this one narrows, and so empties when it changes. */
  clears?: string
  set(changes: TypedForm): void
  onBlur?(): void
}

const PLACEHOLDERS: Partial<Record<Field['type'], string>> = {
  date: 'dd/mm/aaaa',
  latitude: '-23.5505',
  longitude: '-46.6333',
}

const YES_NO = [
  { value: 'nao', label: 'Não' },
  { value: 'sim', label: 'Sim' },
]

const BLANK = { value: '', label: 'Selecione' }

/** Degrees and minutes are echoed as the decimal that will be stored. */
function readAs(field: Field, text: string): string | undefined {
  if ((field.type !== 'latitude' && field.type !== 'longitude') || /^[-+\d.,]*$/.test(text.trim()))
    return undefined
  const point = parseCoordinate(text, field.type)
  return point.ok ? `= ${formatDecimal(Number(point.value.toFixed(6)))}°` : undefined
}

export const FieldInput = memo(function FieldInput(props: FieldInputProps) {
  const { name, field, value, error, warning, scope, clears, set, bare, yesNo, disabled } = props
  const label = props.label ?? labelWithUnit(field)
  const text = typeof value === 'string' ? value : ''
  const change = (next: TypedValue) => set({ [name]: next, ...(clears && { [clears]: '' }) })
  const identity = {
    'data-path': props.path,
    disabled,
    autoFocus: props.autoFocus,
    'data-autofocus': props.autoFocus || undefined,
    error,
  }
  const placeholder = props.placeholder ?? (field.generated ? 'Automático' : PLACEHOLDERS[field.type])
  const common = {
    ...identity,
    size: bare ? 'xs' : 'sm',
    label: bare ? undefined : label,
    'aria-label': props.rowLabel && `${label}, ${props.rowLabel}`,
    withAsterisk: props.required ?? !!field.required,
    'aria-required': props.required ?? !!field.required,
    ...(placeholder && { placeholder }),
  }
  const picker = { ...common, value: text, onChange: change }

  if (field.type === 'uf') return <UfSelect {...picker} />
  if (field.type === 'municipality') return <MunicipalitySelect {...picker} uf={scope} />
  if (field.type === 'taxon') return <SpeciesSearch {...picker} onClassify={set} />
  if (name === 'patogeno_scientific_name')
    return (
      <PathogenSearch
        {...picker}
        category={scope}
        onCategory={(target_pathogen) => set({ target_pathogen })}
      />
    )
  if (field.type === 'extras') return <ExtrasInput {...identity} value={value} onChange={change} />
  if (field.type === 'list') {
    const tags = Array.isArray(value) ? value.filter((item) => typeof item === 'string') : []
    return <TagsInput {...common} value={tags} onChange={change} splitChars={[',', ';']} />
  }
  if (field.type === 'longtext')
    return (
      <Textarea
        {...common}
        autosize
        minRows={1}
        maxRows={8}
        value={text}
        onChange={(event) => change(event.currentTarget.value)}
      />
    )

  if (field.type === 'boolean') {
    if (!yesNo)
      return (
        <Checkbox
          {...identity}
          label={label}
          checked={value === true}
          onChange={(event) => change(event.currentTarget.checked)}
        />
      )
    const unanswered = yesNo === 'blank' && typeof value !== 'boolean'
    return (
      <NativeSelect
        {...common}
        data={yesNo === 'blank' ? [BLANK, ...YES_NO] : YES_NO}
        value={unanswered ? '' : value === true ? 'sim' : 'nao'}
        onChange={({ currentTarget: { value: answer } }) => change(answer && answer === 'sim')}
      />
    )
  }

  if (field.vocabulary) {
    const options = termOptions(props.vocabularies[field.vocabulary])
    const foreign =
      text && !options.some((option) => option.value === text) ? [{ value: text, label: text }] : []
    const blank =
      text && field.vocabulary.endsWith('_unit')
        ? []
        : [field.vocabulary.endsWith('_unit') ? { value: '', label: '' } : BLANK]
    return (
      <NativeSelect
        {...common}
        data={[...blank, ...options, ...foreign]}
        value={text}
        onChange={(event) => change(event.currentTarget.value)}
      />
    )
  }

  const readOnly = props.readOnly ?? field.generated
  const note = error ? undefined : (warning ?? readAs(field, text))
  return (
    <>
      <TextInput
        {...common}
        readOnly={readOnly}
        variant={readOnly ? 'filled' : undefined}
        tabIndex={readOnly ? -1 : undefined}
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={(event) => change(event.currentTarget.value)}
        // A suggested id is typed over, not added to.
        onFocus={props.autoFocus ? (event) => event.currentTarget.select() : undefined}
        onBlur={() => {
          const tidy = field.type === 'date' ? tidyDate(text, field) : text
          if (tidy !== text) change(tidy)
          else props.onBlur?.()
        }}
      />
      {note && (
        <Text role="status" size="xs" c={warning ? 'orange' : 'dimmed'} mt={4}>
          {note}
        </Text>
      )}
    </>
  )
})
