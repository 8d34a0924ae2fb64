import { ActionIcon, Box, Button, Group, Stack, Text, Tooltip } from '@mantine/core'
import { IconArrowBackUp, IconEraser } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import type { SheetMapping } from '../../../../electron/domain/imports/mapping.ts'
import type { DistinctValue } from '../../../../electron/domain/imports/outline.ts'
import { counted } from '../../../../electron/domain/counts.ts'
import { fold } from '../../../../electron/domain/text.ts'
import { PageHeader } from '../../../ui/page.tsx'
import { Loaded } from '../../../ui/states.tsx'
import { useCall } from '../../../ui/use-call.ts'
import { Pager } from '../../../ui/pager.tsx'
import { rowsPart, targetOf, type ReadUse } from './column-choices.ts'
import { SettledInput } from './settled-input.tsx'

const PAGE_SIZE = 40

interface WordsEditorProps {
  fileId: string
  sheet: SheetMapping
  use: ReadUse
  onChange: (use: ReadUse) => void
  onClose: () => void
}

/** The distinct values of a column, each with what it means. Those not understood when it opened come first. */
export function WordsEditor({ fileId, sheet, use, onChange, onClose }: WordsEditorProps) {
  const [page, setPage] = useState(1)
  const args = { fileId, sheet: rowsPart(sheet), use }
  const options = { staleTime: Infinity, gcTime: 0, placeholderData: keepPreviousData }
  const listed = useCall('imports.values', { ...args, use: { ...use, words: undefined } }, options)
  const translated = useCall('imports.values', args, options)
  const field = targetOf(use)?.field
  const words = Object.entries(use.words ?? {})

  function translate(text: string, meaning: string | null): void {
    const others = words.filter(([word]) => fold(word) !== fold(text))
    onChange({ ...use, words: Object.fromEntries(meaning === null ? others : [...others, [text, meaning]]) })
  }

  function entry({ text, rows, ...first }: DistinctValue) {
    const { understood, message, suggestions } =
      translated.data?.find((value) => value.text === text) ?? first
    const meaning = words.find(([word]) => fold(word) === fold(text))?.[1]
    const action = meaning === undefined ? 'Deixar em branco' : 'Remover a tradução'
    return (
      <Box key={text}>
        <Group gap={4} wrap="nowrap" align="flex-end">
          <SettledInput
            flex={1}
            miw={0}
            field={field}
            label={`${text} (${counted(rows, 'linha')})`}
            styles={{ label: { overflowWrap: 'anywhere' } }}
            placeholder={understood === null ? 'O que significa?' : understood || '(em branco)'}
            error={understood === null}
            value={meaning ?? ''}
            onSettle={(typed) => translate(text, typed || null)}
          />
          <Tooltip label={action}>
            <ActionIcon
              variant="default"
              size={30}
              aria-label={`${action}: ${text}`}
              onClick={() => translate(text, meaning === undefined ? '' : null)}
            >
              {meaning === undefined ? <IconEraser size={15} /> : <IconArrowBackUp size={15} />}
            </ActionIcon>
          </Tooltip>
        </Group>
        {message && (
          <Text size="xs" c="dimmed" lineClamp={2} title={message} mt={2}>
            {message}
          </Text>
        )}
        <Group gap={4}>
          {suggestions.map((suggestion) => (
            <Button
              key={suggestion}
              size="compact-xs"
              variant="light"
              mt={2}
              onClick={() => translate(text, suggestion)}
            >
              {suggestion}
            </Button>
          ))}
        </Group>
      </Box>
    )
  }

  return (
    <Stack component="section" aria-label="Tradução dos valores" gap="xs">
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <PageHeader
          order={3}
          title={`Valores de ${use.header}`}
          description={`Lidos como ${field?.label}. Cada tradução vale para a coluna toda.`}
        />
        <Button size="xs" flex="none" autoFocus onClick={onClose}>
          Pronto
        </Button>
      </Group>
      <Loaded query={listed}>
        {(values) => (
          <>
            {values
              .toSorted((a, b) => Number(a.message === null) - Number(b.message === null))
              .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
              .map(entry)}
            {values.length === 0 && <Text size="sm">A coluna está vazia.</Text>}
            <Pager page={page} total={Math.ceil(values.length / PAGE_SIZE)} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Stack>
  )
}
