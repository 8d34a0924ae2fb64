import { Button, Group, Table, Text } from '@mantine/core'
import { IconPlus, IconUsersGroup } from '@tabler/icons-react'
import { useState } from 'react'
import type { Account, Group as WorkGroup } from '../../../electron/domain/admin/schemas.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { nameAndState } from './account-options.ts'
import { GroupDialog } from './group-dialog.tsx'

function GroupRow({
  group,
  accounts,
  onEdit,
}: {
  group: WorkGroup
  accounts: Account[]
  onEdit: () => void
}) {
  const dissolve = useAction('groups.dissolve', {
    invalidates: ['groups.', 'records.'],
    onError: (error) => notifyError(error),
  })
  async function askToDissolve() {
    const message = `Os integrantes de "${group.name}" deixam de trabalhar nos registros uns dos outros. Cada registro continua com o seu responsável.`
    if (await confirm({ title: 'Desfazer grupo?', message, confirmLabel: 'Desfazer grupo', danger: true }))
      dissolve.mutate({ id: group.id })
  }
  return (
    <Table.Tr>
      <Table.Td>
        <Text size="sm" fw={600}>
          {group.name}
        </Text>
        <Text size="sm" c="dimmed">
          {accounts
            .filter(({ id }) => group.member_ids.includes(id))
            .map(nameAndState)
            .join(', ')}
        </Text>
      </Table.Td>
      <Table.Td w={190}>
        <Group gap="xs" justify="flex-end" wrap="nowrap">
          <Button size="xs" variant="default" onClick={onEdit}>
            Editar
          </Button>
          <Button size="xs" variant="subtle" color="red" onClick={() => void askToDissolve()}>
            Desfazer
          </Button>
        </Group>
      </Table.Td>
    </Table.Tr>
  )
}

export default function GroupsSection() {
  const groups = useCall('groups.list', undefined)
  const accounts = useCall('users.list', undefined)
  const [editing, setEditing] = useState<{ group?: WorkGroup } | null>(null)

  function table(all: WorkGroup[], people: Account[]) {
    if (all.length === 0) {
      return (
        <EmptyState
          icon={IconUsersGroup}
          title="Nenhum grupo de trabalho"
          description="Sem um grupo, só o responsável altera cada registro. Crie um quando uma pessoa coleta e outra faz o diagnóstico."
        />
      )
    }
    return (
      <Table verticalSpacing="sm">
        <Table.Tbody>
          {all.map((group) => (
            <GroupRow key={group.id} group={group} accounts={people} onEdit={() => setEditing({ group })} />
          ))}
        </Table.Tbody>
      </Table>
    )
  }

  return (
    <Panel
      title="Grupos de trabalho"
      description="Os integrantes trabalham nos registros uns dos outros como se fossem seus. O histórico guarda o nome de quem fez cada alteração."
      actions={
        <Button leftSection={<IconPlus size={16} />} disabled={!accounts.data} onClick={() => setEditing({})}>
          Novo grupo
        </Button>
      }
    >
      <Loaded query={accounts}>
        {(people) => <Loaded query={groups}>{(all) => table(all, people)}</Loaded>}
      </Loaded>
      {editing && accounts.data && (
        <GroupDialog group={editing.group} accounts={accounts.data} onClose={() => setEditing(null)} />
      )}
    </Panel>
  )
}
