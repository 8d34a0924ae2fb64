import { Combobox, Loader, TextInput, useCombobox } from '@mantine/core'
import { useEffect, useState } from 'react'
import { squash } from '../../../electron/domain/text.ts'
import { ScrollingOptions, type PickerProps } from './picker.tsx'

export interface PlaceOption {
  value: string
  label: string
  /** Every spelling that means it. */
  names: string[]
}

/** Whole names first, then those that start with the text, then those that hold it. */
function filterOptions(options: PlaceOption[], text: string): PlaceOption[] {
  const key = squash(text)
  const rank = ({ names }: PlaceOption) => {
    const keys = names.map(squash)
    return [
      keys.includes(key),
      keys.some((name) => name.startsWith(key)),
      keys.some((name) => name.includes(key)),
    ].indexOf(true)
  }
  return options
    .map((option) => ({ option, place: rank(option) }))
    .filter(({ place }) => place >= 0)
    .sort((a, b) => a.place - b.place)
    .map(({ option }) => option)
}

interface PlaceComboboxProps extends PickerProps {
  options: PlaceOption[]
  loading: boolean
  nothingFound: string
}

/** Text that matches no option is handed over as typed, for the form's rules to explain: it is never thrown away. */
export function PlaceCombobox({
  options,
  loading,
  nothingFound,
  value,
  onChange,
  onBlur,
  ...input
}: PlaceComboboxProps) {
  const combobox = useCombobox({ onDropdownClose: () => combobox.resetSelectedOption() })
  const [typed, setTyped] = useState<string | null>(null)
  const shown = !combobox.dropdownOpened ? [] : typed ? filterOptions(options, typed) : options

  const { selectFirstOption } = combobox
  useEffect(() => {
    if (typed) selectFirstOption()
  }, [typed, options.length, selectFirstOption])

  function commit(next: string) {
    setTyped(null)
    combobox.closeDropdown()
    if (next !== (value ?? '')) onChange(next)
  }

  function settle() {
    if (typed === null) return combobox.closeDropdown()
    const key = squash(typed)
    const [best, second] = key === '' ? [] : filterOptions(options, typed)
    const certain = best && (!second || best.names.some((name) => squash(name) === key))
    commit(certain ? best.value : typed.trim())
  }

  return (
    <Combobox
      position="bottom-start"
      store={combobox}
      onOptionSubmit={commit}
      size={input.size}
      readOnly={input.readOnly}
    >
      <Combobox.Target withExpandedAttribute>
        <TextInput
          rightSection={loading ? <Loader size={14} /> : <Combobox.Chevron />}
          rightSectionPointerEvents="none"
          spellCheck={false}
          maxLength={200}
          {...input}
          value={typed ?? options.find((option) => option.value === value)?.label ?? value ?? ''}
          onChange={({ currentTarget }) => {
            setTyped(currentTarget.value)
            combobox.openDropdown()
            combobox.resetSelectedOption()
          }}
          onClick={({ currentTarget }) => {
            if (input.readOnly || combobox.dropdownOpened) return
            currentTarget.select()
            combobox.openDropdown()
          }}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || typed === null || combobox.getSelectedOptionIndex() >= 0) return
            event.preventDefault()
            settle()
          }}
          onBlur={(event) => {
            settle()
            onBlur?.(event)
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown miw={220}>
        <ScrollingOptions aria-label="Opções" mah={240}>
          {shown.map((option) => (
            <Combobox.Option key={option.value} value={option.value} active={option.value === value}>
              {option.label}
            </Combobox.Option>
          ))}
        </ScrollingOptions>
        {combobox.dropdownOpened && shown.length === 0 && (
          <Combobox.Empty role="status">{loading ? 'Carregando...' : nothingFound}</Combobox.Empty>
        )}
      </Combobox.Dropdown>
    </Combobox>
  )
}
