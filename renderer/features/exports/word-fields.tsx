import { Select, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { useState } from 'react'
import {
  defaultWord,
  TERM_MAP_NAMES,
  TERM_MAPS,
  termsOf,
  wordKey,
} from '../../../electron/domain/exports/term-maps.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import type { FieldsProps } from './publication-fields.tsx'

export function WordFields({ form, standard }: FieldsProps) {
  const vocabularies = useVocabularies()
  const maps = TERM_MAP_NAMES.filter((name) => TERM_MAPS[name].standards.includes(standard))
  const [chosen, setChosen] = useState<string | null>(null)
  const map = maps.find((name) => name === chosen) ?? maps[0] ?? 'sex'
  const { words } = form.values

  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        Como cada termo é escrito no arquivo. Em branco, vale a sugestão mostrada.
        {standard === 'arctos' && ' As sugestões não foram conferidas com as tabelas de códigos do Arctos.'}
      </Text>
      <Select
        label="Lista"
        allowDeselect={false}
        data={maps.map((name) => ({ value: name, label: TERM_MAPS[name].label }))}
        value={map}
        onChange={setChosen}
      />
      <SimpleGrid cols={map === 'arctos' ? 2 : 4} spacing="xs" verticalSpacing={6}>
        {termsOf(map, vocabularies).map((term) => {
          const key = wordKey(map, term.code)
          return (
            <TextInput
              key={key}
              size="xs"
              label={term.label}
              maxLength={300}
              placeholder={defaultWord(map, term)}
              value={words[key] ?? ''}
              onChange={({ target }) => form.setFieldValue('words', { ...words, [key]: target.value })}
            />
          )
        })}
      </SimpleGrid>
    </Stack>
  )
}
