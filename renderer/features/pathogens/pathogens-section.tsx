import { Button, Checkbox, Group, Table, Text, TextInput } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { IconSearch } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import type { GroupedPathogen } from '../../../electron/domain/pathogens/schemas.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Panel } from '../../ui/page.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { ParentDialog } from './parent-dialog.tsx'

const PAGE_SIZE = 25
const SEARCH_DELAY_MS = 300

function PathogenRow({ pathogen, onEdit }: { pathogen: GroupedPathogen; onEdit(): void }) {
  const { scientific_name, vernacular_name, type, groups, parent_name } = pathogen
  return (
    <Table.Tr>
      <Table.Td>
        <Text size="sm" fs="italic">
          {scientific_name}
        </Text>
        <Text size="xs" c="dimmed">
          {[type, vernacular_name].filter(Boolean).join(' · ')}
        </Text>
      </Table.Td>
      <Table.Td>
        <Text size="sm">{groups.toReversed().join(' › ') || '—'}</Text>
        {groups.length > 0 && !parent_name && (
          <Text size="xs" c="dimmed">
            Deduzido do nome
          </Text>
        )}
      </Table.Td>
      <Table.Td ta="right">
        <Button
          size="compact-sm"
          variant="subtle"
          aria-label={`Alterar o grupo de ${scientific_name}`}
          onClick={onEdit}
        >
          Alterar
        </Button>
      </Table.Td>
    </Table.Tr>
  )
}

export default function PathogensSection() {
  const [{ typed, tested, page }, setView] = useState({ typed: '', tested: false, page: 1 })
  const [q] = useDebouncedValue(typed.trim(), SEARCH_DELAY_MS)
  const [editing, setEditing] = useState<GroupedPathogen | null>(null)
  const list = useCall(
    'pathogens.groups',
    { q, tested, page, page_size: PAGE_SIZE },
    { placeholderData: keepPreviousData },
  )

  return (
    <Panel
      title="Grupos de patógenos"
      description="Um patógeno inclui os que estão abaixo dele, na busca, nos filtros, no mapa, no painel e nas exportações. Os diagnósticos não mudam."
    >
      <Group>
        <TextInput
          flex={1}
          aria-label="Buscar patógeno"
          placeholder="Nome científico ou doença"
          leftSection={<IconSearch size={16} />}
          maxLength={200}
          value={typed}
          onChange={({ target }) => setView({ typed: target.value, tested, page: 1 })}
        />
        <Checkbox
          label="Só os que têm testes"
          checked={tested}
          onChange={({ target }) => setView({ typed, tested: target.checked, page: 1 })}
        />
      </Group>
      <Loaded query={list}>
        {({ count, results }) =>
          count === 0 ? (
            <EmptyState icon={IconSearch} title="Nenhum patógeno encontrado" />
          ) : (
            <>
              <DataTable
                aria-label="Patógenos"
                layout="fixed"
                verticalSpacing={4}
                head={['Patógeno', 'Pertence a', { label: 'Grupo', w: 90, ta: 'right' }]}
              >
                {results.map((pathogen) => (
                  <PathogenRow
                    key={pathogen.scientific_name}
                    pathogen={pathogen}
                    onEdit={() => setEditing(pathogen)}
                  />
                ))}
              </DataTable>
              <Pager
                total={Math.ceil(count / PAGE_SIZE)}
                page={page}
                onChange={(next) => setView({ typed, tested, page: next })}
              />
            </>
          )
        }
      </Loaded>
      {editing && <ParentDialog pathogen={editing} onClose={() => setEditing(null)} />}
    </Panel>
  )
}
