import { Anchor, Combobox, Loader, Text, TextInput, useCombobox } from '@mantine/core'
import { useTimeout } from '@mantine/hooks'
import { IconSearch } from '@tabler/icons-react'
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import type { NameMatch } from '../../../electron/domain/taxonomy/schemas.ts'
import { completionsOf } from '../../../electron/domain/taxonomy/search-names.ts'
import { ScrollingOptions, type PickerProps } from './picker.tsx'

const HIDE_AFTER_BLUR_MS = 200

interface NameSearchProps<T> extends PickerProps {
  found: T[]
  searching: boolean
  /** Shown in the list's place when it is empty; without one, the list stays hidden. */
  hint: string | null
  describe: (result: T) => string
  onPick: (result: T) => void
  /** The person is done typing, and picked nothing. */
  onSettle: () => void
  /** What the list says of the present value. */
  match: NameMatch | undefined
  onSuggestion: (name: string) => void
}

function NameWarning({ match, onSuggestion }: { match: NameMatch; onSuggestion: (name: string) => void }) {
  return (
    <Text role="status" size="xs" c="yellow" mt={4}>
      {match.warning}
      {match.suggestions.map((name) => (
        <Anchor
          key={name}
          component="button"
          type="button"
          size="xs"
          display="block"
          onClick={() => onSuggestion(name)}
        >
          Usar {name}
        </Anchor>
      ))}
    </Text>
  )
}

/** A text field that offers listed names and accepts any other, with a warning under it. */
export function NameSearch<T extends { scientific_name: string }>(props: NameSearchProps<T>) {
  const {
    found: results,
    searching,
    hint,
    describe,
    onPick,
    onSettle,
    match,
    onSuggestion,
    value,
    onChange,
    onBlur,
    onFocus,
    ...input
  } = props
  const combobox = useCombobox({ onDropdownClose: () => combobox.resetSelectedOption() })
  const hiding = useTimeout(() => combobox.closeDropdown(), HIDE_AFTER_BLUR_MS)

  const completions = completionsOf(value ?? '', results)
  const only = completions[0] && completions.length === 1 ? results.indexOf(completions[0]) : -1

  // The highlight is a position, and would otherwise pass to another name when the results change.
  const { resetSelectedOption, selectOption, dropdownOpened } = combobox
  const listed = results.map(({ scientific_name }) => scientific_name).join('|')
  useEffect(() => {
    if (only >= 0 && dropdownOpened) selectOption(only)
    else resetSelectedOption()
  }, [listed, only, dropdownOpened, selectOption, resetSelectedOption])

  function pick(index: string) {
    const result = results[Number(index)]
    if (result) onPick(result)
    combobox.closeDropdown()
  }

  /** An Enter waits for the search, so that a quick typist gets what a slow one does. Ctrl+Enter then saves its form. */
  const [enter, setEnter] = useState<{ saves: HTMLFormElement | null } | null>(null)
  const answerEnter = useEffectEvent(() => {
    setEnter(null)
    if (completions.length > 1) return void combobox.selectFirstOption()
    if (only >= 0) pick(String(only))
    else {
      combobox.closeDropdown()
      onSettle()
    }
    setTimeout(() => enter?.saves?.requestSubmit())
  })
  useEffect(() => {
    if (!enter || searching) return
    const timer = setTimeout(answerEnter)
    return () => clearTimeout(timer)
  }, [enter, searching])

  const withWarning = (field: ReactNode) => (
    <>
      {field}
      {match?.warning && <NameWarning match={match} onSuggestion={onSuggestion} />}
    </>
  )

  return (
    <Combobox
      position="bottom-start"
      store={combobox}
      onOptionSubmit={pick}
      size={input.size}
      readOnly={input.readOnly}
    >
      <Combobox.Target withExpandedAttribute>
        <TextInput
          leftSection={<IconSearch size={15} />}
          leftSectionPointerEvents="none"
          rightSection={searching && <Loader size={14} />}
          spellCheck={false}
          maxLength={200}
          inputContainer={withWarning}
          {...input}
          value={value ?? ''}
          onChange={({ currentTarget }) => {
            setEnter(null)
            onChange(currentTarget.value)
            combobox.openDropdown()
            combobox.resetSelectedOption()
          }}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || !combobox.dropdownOpened || combobox.getSelectedOptionIndex() >= 0)
              return
            event.preventDefault()
            event.stopPropagation()
            setEnter({ saves: event.ctrlKey || event.metaKey ? event.currentTarget.form : null })
          }}
          onFocus={(event) => {
            hiding.clear()
            if (!value) combobox.openDropdown()
            onFocus?.(event)
          }}
          onBlur={(event) => {
            hiding.start()
            onSettle()
            onBlur?.(event)
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown miw={360} hidden={results.length === 0 && !hint}>
        <ScrollingOptions aria-label="Resultados da busca" mah={320}>
          {results.map((result, index) => (
            <Combobox.Option key={index} value={String(index)} py={4}>
              <Text size="sm" fs="italic" c="inherit">
                {result.scientific_name}
              </Text>
              <Text size="xs" c="inherit" opacity={0.85}>
                {describe(result)}
              </Text>
            </Combobox.Option>
          ))}
        </ScrollingOptions>
        {results.length === 0 && hint && <Combobox.Empty role="status">{hint}</Combobox.Empty>}
      </Combobox.Dropdown>
    </Combobox>
  )
}
