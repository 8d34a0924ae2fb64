import { ActionIcon, Button, Group, Stack, Table, Text } from '@mantine/core'
import { IconArrowDown, IconArrowUp, IconPlus } from '@tabler/icons-react'
import { useState } from 'react'
import type { Item, ItemKind } from '../../../../electron/domain/content/schemas.ts'
import { confirm } from '../../../ui/confirm.tsx'
import { notifyError } from '../../../ui/notify.tsx'
import { RowButtons } from '../../../ui/row-buttons.tsx'
import { EmptyState } from '../../../ui/states.tsx'
import { useAction } from '../../../ui/use-call.ts'
import { ItemDialog } from './item-dialog.tsx'
import { describeItem, ITEM_FORMS } from './item-forms.ts'

const ACTION = { invalidates: ['content.'], onError: (error: unknown) => notifyError(error) }
const MOVES = [
  { direction: 'up', label: 'Subir', icon: IconArrowUp },
  { direction: 'down', label: 'Descer', icon: IconArrowDown },
] as const

function ItemRow({ item, movable, onEdit }: { item: Item; movable: boolean; onEdit: () => void }) {
  const { id, name } = item
  const move = useAction('content.moveItem', ACTION)
  const remove = useAction('content.removeItem', ACTION)
  async function askToRemove() {
    const message = `"${name}" sai das páginas públicas${item.file ? ', e o seu arquivo é excluído do servidor' : ''}.`
    const title = `Excluir ${ITEM_FORMS[item.kind].noun}?`
    if (await confirm({ title, message, confirmLabel: 'Excluir', danger: true })) remove.mutate({ id })
  }
  return (
    <Table.Tr>
      <Table.Td>
        <Text size="sm" fw={600}>
          {name}
        </Text>
        <Text size="xs" c="dimmed" lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
          {describeItem(item)}
        </Text>
      </Table.Td>
      <Table.Td w={260}>
        <Group gap="xs" justify="flex-end" wrap="nowrap">
          {movable &&
            MOVES.map(({ direction, label, icon: Icon }) => (
              <ActionIcon
                key={direction}
                variant="subtle"
                color="gray"
                aria-label={`${label}: ${name}`}
                onClick={() => move.mutate({ id, direction })}
              >
                <Icon size={16} />
              </ActionIcon>
            ))}
          <RowButtons name={name} onEdit={onEdit} onRemove={askToRemove} />
        </Group>
      </Table.Td>
    </Table.Tr>
  )
}

export function ItemList({ kind, items }: { kind: ItemKind; items: Item[] }) {
  const { noun, hint } = ITEM_FORMS[kind]
  const [editing, setEditing] = useState<{ item?: Item } | null>(null)
  return (
    <Stack gap="xs">
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" c="dimmed">
          {hint}
        </Text>
        <Button flex="none" leftSection={<IconPlus size={16} />} onClick={() => setEditing({})}>
          Adicionar {noun}
        </Button>
      </Group>
      {items.length === 0 ? (
        <EmptyState title={`Nenhum ${noun} cadastrado`} />
      ) : (
        <Table verticalSpacing="xs">
          <Table.Tbody>
            {items.map((item) => (
              <ItemRow
                key={item.id}
                item={item}
                movable={items.length > 1}
                onEdit={() => setEditing({ item })}
              />
            ))}
          </Table.Tbody>
        </Table>
      )}
      {editing && <ItemDialog kind={kind} item={editing.item} onClose={() => setEditing(null)} />}
    </Stack>
  )
}
