import { ActionIcon, Badge, Group, Menu, Table, Text } from '@mantine/core'
import { IconDots } from '@tabler/icons-react'
import type { Account } from '../../../electron/domain/admin/schemas.ts'
import { formatCount } from '../../ui/format.ts'

interface UserRowProps {
  account: Account
  isSelf: boolean
  onEdit: () => void
  onIssuePassword: () => void
  onTransfer: () => void
  onToggleActive: () => void
}

function State({ account }: { account: Account }) {
  if (!account.is_active) return <Badge color="gray">Desativada</Badge>
  if (account.password_expired) return <Badge color="red">Senha vencida</Badge>
  return account.must_change_password ? <Badge color="yellow">Senha temporária</Badge> : <Badge>Ativa</Badge>
}

export function UserRow({
  account,
  isSelf,
  onEdit,
  onIssuePassword,
  onTransfer,
  onToggleActive,
}: UserRowProps) {
  const roles = [account.is_staff && 'Administrador', account.is_researcher && 'Pesquisador'].filter(Boolean)
  return (
    <Table.Tr>
      <Table.Td style={{ overflowWrap: 'anywhere' }}>
        <Text size="sm" fw={600}>
          {account.name}
          {isSelf && ' (você)'}
        </Text>
        <Text size="xs" c="dimmed">
          {account.email}
        </Text>
      </Table.Td>
      <Table.Td>{account.institution ?? '—'}</Table.Td>
      <Table.Td>{roles.join(', ') || 'Membro'}</Table.Td>
      <Table.Td>
        <Group miw={130}>
          <State account={account} />
        </Group>
      </Table.Td>
      <Table.Td ta="right">{formatCount(account.hosts)}</Table.Td>
      <Table.Td ta="right">
        <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
          <Menu.Target>
            <ActionIcon variant="subtle" color="gray" aria-label={`Ações para ${account.name}`}>
              <IconDots size={18} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item onClick={onEdit}>Editar dados e papéis</Menu.Item>
            {account.is_active && !isSelf && (
              <Menu.Item onClick={onIssuePassword}>Gerar senha temporária</Menu.Item>
            )}
            <Menu.Item onClick={onTransfer}>Transferir registros</Menu.Item>
            <Menu.Item color={account.is_active ? 'red' : undefined} onClick={onToggleActive}>
              {account.is_active ? 'Desativar conta' : 'Reativar conta'}
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Table.Td>
    </Table.Tr>
  )
}
