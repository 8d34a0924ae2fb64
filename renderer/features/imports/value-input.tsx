import { Autocomplete, type AutocompleteProps, type ComboboxParsedItem } from '@mantine/core'
import { useMemo } from 'react'
import type { Field } from '../../../electron/domain/catalogue/field.ts'
import { STATES } from '../../../electron/domain/places/states.ts'
import { fold } from '../../../electron/domain/text.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'

/** A list filter that ignores accents, and keeps each group that has a match. */
export function matchingOptions({ options, search }: { options: ComboboxParsedItem[]; search: string }) {
  const matches = ({ label }: { label: string }) => fold(label).includes(fold(search))
  return options.flatMap((option): ComboboxParsedItem[] => {
    if (!('group' in option)) return matches(option) ? [option] : []
    const items = option.items.filter(matches)
    return items.length > 0 ? [{ ...option, items }] : []
  })
}

/** Text as it would be typed in a cell of `field`, with the field's own choices on offer. */
export function ValueInput({ field, ...props }: AutocompleteProps & { field: Field | undefined }) {
  const vocabularies = useVocabularies()
  const data = useMemo(() => {
    if (field?.vocabulary) return [...new Set(vocabularies[field.vocabulary].map(({ label }) => label))]
    if (field?.type === 'uf') return STATES.map(({ uf }) => uf)
    return field?.type === 'boolean' ? ['Sim', 'Não'] : []
  }, [field, vocabularies])
  return (
    <Autocomplete
      size="xs"
      data={data}
      filter={(typed) => {
        const matches = matchingOptions(typed)
        return matches.length > 0 ? matches : typed.options
      }}
      maxLength={4000}
      placeholder={field?.type === 'date' ? 'dd/mm/aaaa' : undefined}
      comboboxProps={{ keepMounted: false }}
      {...props}
    />
  )
}
