import { Select, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { useState } from 'react'
import {
  defaultWord,
  ownWord,
  TERM_MAP_NAMES,
  TERM_MAPS,
  termsOf,
  wordKey,
} from '../../../electron/domain/exports/term-maps.ts'
import { fold } from '../../../electron/domain/text.ts'
import { useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import type { FieldsProps } from './publication-fields.tsx'

const PATHOGENS = { value: 'pathogen', label: 'Patógenos' } as const

export function WordFields({ form, standard }: FieldsProps) {
  const vocabularies = useVocabularies()
  const maps = TERM_MAP_NAMES.filter((name) => TERM_MAPS[name].standards.includes(standard))
  const [chosen, setChosen] = useState<string | null>(null)
  const map = chosen === PATHOGENS.value ? chosen : (maps.find((name) => name === chosen) ?? maps[0] ?? 'sex')
  const options = useCall('records.filterOptions', undefined, { enabled: map === PATHOGENS.value })
  const { words } = form.values
  const terms =
    map === PATHOGENS.value
      ? (options.data?.patogenos ?? []).map((name) => {
          const key = wordKey(map, fold(name))
          return { key, label: name, value: words[key], usual: 'A categoria em inglês, e o nome' }
        })
      : termsOf(map, vocabularies).map((term) => ({
          key: wordKey(map, term.code),
          label: term.label,
          value: ownWord(words, map, term.code),
          usual: defaultWord(map, term),
        }))

  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        Como cada termo é escrito no arquivo. Em branco, vale a sugestão mostrada.
        {standard === 'arctos' && ' As sugestões não foram conferidas com as tabelas de códigos do Arctos.'}
      </Text>
      <Select
        label="Lista"
        description={
          map === PATHOGENS.value && 'Escreva como na tabela do Arctos, por exemplo "virus: SARS-CoV-2".'
        }
        allowDeselect={false}
        data={[
          ...maps.map((name) => ({ value: name, label: TERM_MAPS[name].label })),
          ...(standard === 'arctos' ? [PATHOGENS] : []),
        ]}
        value={map}
        onChange={setChosen}
      />
      <SimpleGrid cols={map === 'arctos' || map === PATHOGENS.value ? 2 : 4} spacing="xs" verticalSpacing={6}>
        {terms.map(({ key, label, value, usual }) => (
          <TextInput
            key={key}
            size="xs"
            label={label}
            maxLength={300}
            placeholder={usual}
            value={value ?? ''}
            onChange={({ target }) => form.setFieldValue('words', { ...words, [key]: target.value })}
          />
        ))}
      </SimpleGrid>
    </Stack>
  )
}
