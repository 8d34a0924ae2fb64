import {
  ActionIcon,
  Button,
  CloseButton,
  Divider,
  Group,
  Popover,
  Stack,
  Text,
  TextInput,
} from '@mantine/core'
import { IconBookmark, IconBookmarkFilled } from '@tabler/icons-react'
import { useState } from 'react'
import { useSearchParams } from 'react-router-dom'
import { activeFilters, type RecordFilter } from '../../../electron/domain/records/filter.ts'
import { fold } from '../../../electron/domain/text.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { usePreferences } from './preferences.tsx'
import { queryWithout } from './use-list-state.ts'

const MAX_NAME = 60

function SavedList({ query, filtered, onDone }: { query: string; filtered: boolean; onDone(): void }) {
  const { filters, set } = usePreferences()
  const [, setParams] = useSearchParams()
  const [typed, setTyped] = useState('')
  const name = typed.trim()
  const others = filters.filter((saved) => fold(saved.name) !== fold(name))

  function save(): void {
    set({ filters: [...others, { name, query }].sort((a, b) => a.name.localeCompare(b.name, 'pt-BR')) })
    notifySuccess(`Filtro "${name}" salvo.`)
    onDone()
  }

  return (
    <Stack gap="xs">
      <Stack gap={2} mah={260} style={{ overflowY: 'auto' }}>
        {filters.length === 0 && (
          <Text size="sm" c="dimmed">
            Nenhum filtro salvo.
          </Text>
        )}
        {filters.map((saved) => (
          <Group key={saved.name} gap={4} p={3} wrap="nowrap">
            <Button
              flex={1}
              size="compact-sm"
              justify="start"
              title={saved.name}
              variant={saved.query === query ? 'light' : 'subtle'}
              onClick={() => {
                setParams(saved.query)
                onDone()
              }}
            >
              <Text span inherit truncate>
                {saved.name}
              </Text>
            </Button>
            <CloseButton
              size="sm"
              aria-label={`Apagar o filtro ${saved.name}`}
              onClick={() => set({ filters: filters.filter((other) => other !== saved) })}
            />
          </Group>
        ))}
      </Stack>
      <Divider />
      <form
        onSubmit={(event) => {
          event.preventDefault()
          save()
        }}
      >
        <Group gap="xs" align="flex-end" wrap="nowrap">
          <TextInput
            flex={1}
            size="xs"
            label="Nome para o filtro atual"
            maxLength={MAX_NAME}
            disabled={!filtered}
            value={typed}
            onChange={(event) => setTyped(event.currentTarget.value)}
          />
          <Button type="submit" size="xs" disabled={!name || !filtered}>
            {others.length < filters.length ? 'Substituir' : 'Salvar'}
          </Button>
        </Group>
      </form>
      <Text size="xs" c="dimmed">
        {filtered
          ? 'Fica neste computador, só para você.'
          : 'Busque ou filtre a lista para ter o que salvar.'}
      </Text>
    </Stack>
  )
}

/** A saved filter holds the search, the filters, the tab, the order and the view. */
export function SavedFilters({ filter }: { filter: RecordFilter }) {
  const { filters, ready } = usePreferences()
  const [params] = useSearchParams()
  const [opened, setOpened] = useState(false)
  const query = queryWithout(params, 'page')
  const Icon = filters.some((saved) => saved.query === query) ? IconBookmarkFilled : IconBookmark
  return (
    <Popover
      opened={opened}
      onChange={setOpened}
      position="bottom-end"
      width={320}
      shadow="md"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <ActionIcon
          variant="default"
          size={36}
          aria-label="Filtros salvos"
          title="Filtros salvos"
          onClick={() => setOpened(ready && !opened)}
        >
          <Icon size={18} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <SavedList
          query={query}
          filtered={activeFilters(filter).length > 0}
          onDone={() => setOpened(false)}
        />
      </Popover.Dropdown>
    </Popover>
  )
}
