import { Group, Select, Text } from '@mantine/core'
import type { Ordering } from '../../../electron/domain/records/filter.ts'

const ORDERS: { value: Ordering; label: string; ofSample?: boolean }[] = [
  { value: '-modified', label: 'Alterados por último' },
  { value: 'modified', label: 'Alterados há mais tempo' },
  { value: 'catalog_number', label: 'ID, crescente' },
  { value: '-catalog_number', label: 'ID, decrescente' },
  { value: 'scientific_name', label: 'Espécie, de A a Z' },
  { value: '-scientific_name', label: 'Espécie, de Z a A' },
  { value: 'status', label: 'Status, pendentes primeiro', ofSample: true },
  { value: '-status', label: 'Status, concluídos primeiro', ofSample: true },
  { value: 'recorded_by', label: 'Responsável, de A a Z', ofSample: true },
  { value: '-recorded_by', label: 'Responsável, de Z a A', ofSample: true },
  { value: '-event_date', label: 'Data, mais recentes primeiro' },
  { value: 'event_date', label: 'Data, mais antigas primeiro' },
]

interface SortSelectProps {
  ordering: Ordering
  unsampled: boolean
  onChange: (ordering: Ordering) => void
}

/** For the views that have no column headings to click. */
export function SortSelect({ ordering, unsampled, onChange }: SortSelectProps) {
  return (
    <Group ml="auto" gap="xs">
      <Text size="xs" c="dimmed" aria-hidden>
        Ordenar por
      </Text>
      <Select<Ordering>
        size="xs"
        w={220}
        aria-label="Ordenar por"
        allowDeselect={false}
        data={ORDERS.filter(({ value, ofSample }) => value === ordering || !(unsampled && ofSample))}
        value={ordering}
        onChange={(chosen) => chosen && onChange(chosen)}
      />
    </Group>
  )
}
