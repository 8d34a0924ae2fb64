import { Button, Checkbox, Popover, Stack } from '@mantine/core'
import { IconColumns3 } from '@tabler/icons-react'
import { usePreferences } from './preferences.tsx'
import { useColumns } from './record-columns.tsx'

export function ColumnChooser({ unsampled }: { unsampled: boolean }) {
  const { columns, set } = usePreferences()
  const { offered, shown } = useColumns(unsampled)
  return (
    <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          size="compact-xs"
          variant="subtle"
          color="gray"
          px={4}
          leftSection={<IconColumns3 size={14} />}
          styles={{ section: { marginRight: 3 } }}
        >
          Colunas
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="xs">
          {offered.map((column) => (
            <Checkbox
              key={column.key}
              label={column.label}
              checked={shown.includes(column)}
              disabled={column.key === 'id'}
              onChange={({ currentTarget }) =>
                set({ columns: { ...columns, [column.key]: currentTarget.checked } })
              }
            />
          ))}
          <Button size="xs" variant="default" onClick={() => set({ columns: {} })}>
            Restaurar o padrão
          </Button>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  )
}
