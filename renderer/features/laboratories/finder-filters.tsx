import { Button, Group, Paper, Select, TextInput } from '@mantine/core'
import { IconSearch } from '@tabler/icons-react'
import { useRef } from 'react'
import type { LaboratoryFilter } from '../../../electron/domain/laboratories/schemas.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'

const LISTS = [
  { name: 'hospedeiro', label: 'Hospedeiro', options: 'hospedeiros' },
  { name: 'amostra', label: 'Tipo de amostra', options: 'tipos_amostra' },
  { name: 'patogeno', label: 'Patógeno', options: 'patogenos' },
] as const

interface FinderFiltersProps {
  filter: LaboratoryFilter
  onChange: (filter: LaboratoryFilter) => void
}

export function FinderFilters({ filter, onChange }: FinderFiltersProps) {
  const { data, isPending, isError } = useCall('laboratories.options', undefined)
  const search = useRef<HTMLInputElement>(null)
  return (
    <Paper component="search" withBorder p="sm">
      <Group align="flex-end" gap="sm">
        <TextInput
          ref={search}
          label="Buscar"
          placeholder="Nome ou e-mail do laboratório"
          flex="1.5 1 240px"
          maxLength={200}
          leftSection={<IconSearch size={16} />}
          value={filter.search ?? ''}
          onChange={(event) => onChange({ ...filter, search: event.currentTarget.value })}
        />
        {LISTS.map(({ name, label, options }) => (
          <Select
            key={name}
            label={label}
            placeholder="Todos"
            flex="1 1 150px"
            clearable
            clearButtonProps={{ 'aria-label': `Limpar: ${label}` }}
            nothingFoundMessage="Nenhuma opção"
            disabled={isPending}
            // Mantine throws on a repeated value, which another server may send.
            data={[...new Map(data?.[options].map((option) => [option.value, option])).values()]}
            value={filter[name] ?? null}
            onChange={(value) => onChange({ ...filter, [name]: value ?? undefined })}
          />
        ))}
        {isPending && (
          <Group role="status" h={36} c="dimmed">
            Carregando opções...
          </Group>
        )}
        {Object.values(filter).some(Boolean) && (
          <Button
            variant="default"
            onClick={() => {
              onChange({})
              search.current?.focus()
            }}
          >
            Limpar filtros
          </Button>
        )}
      </Group>
      <ErrorAlert mt="sm" error={isError && 'Erro ao carregar opções de filtro'} />
    </Paper>
  )
}
