import { Alert, Button, Group, Text, TextInput } from '@mantine/core'
import { IconPlus, IconSearch } from '@tabler/icons-react'
import { useState } from 'react'
import type { Account, Credentials } from '../../../electron/domain/admin/schemas.ts'
import { fold } from '../../../electron/domain/text.ts'
import { useSession } from '../../ui/app-state.ts'
import { confirm } from '../../ui/confirm.tsx'
import { DataTable } from '../../ui/data-table.tsx'
import { formatInstant } from '../../ui/format.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { CredentialsDialog } from './credentials-dialog.tsx'
import { TransferDialog } from './transfer-dialog.tsx'
import { UserDialog } from './user-dialog.tsx'
import { UserRow } from './user-row.tsx'

type Dialog =
  | { kind: 'user'; account?: Account }
  | { kind: 'transfer'; account: Account }
  | { kind: 'credentials'; credentials: Credentials }

const ACTION = { invalidates: ['users.'], onError: (error: unknown) => notifyError(error) }

function PasswordRequest({ account, onIssue }: { account: Account; onIssue?: () => void }) {
  const dismiss = useAction('users.dismissPasswordRequest', ACTION)
  if (!account.password_requested_at) return null
  return (
    <Alert color="yellow" p="xs" role="note">
      <Group justify="space-between" gap="xs">
        <Text size="sm">
          Pedido de nova senha para <b>{account.name}</b>, em {formatInstant(account.password_requested_at)}.
        </Text>
        <Group gap="xs">
          <Button size="compact-sm" variant="default" onClick={() => dismiss.mutate({ id: account.id })}>
            Dispensar
          </Button>
          {onIssue && (
            <Button size="compact-sm" onClick={onIssue}>
              Gerar senha temporária
            </Button>
          )}
        </Group>
      </Group>
    </Alert>
  )
}

export default function UsersSection() {
  const selfId = useSession().user?.id
  const accounts = useCall('users.list', undefined)
  const [search, setSearch] = useState('')
  const [dialog, setDialog] = useState<Dialog | null>(null)
  const close = () => setDialog(null)
  const showCredentials = (credentials: Credentials) => setDialog({ kind: 'credentials', credentials })
  const issue = useAction('users.temporaryPassword', { ...ACTION, onSuccess: showCredentials })
  const change = useAction('users.change', {
    ...ACTION,
    onSuccess: (_none, { is_active }) => notifySuccess(is_active ? 'Conta reativada.' : 'Conta desativada.'),
  })

  async function issuePassword({ id, name }: Account) {
    const message = `A senha atual de ${name} deixa de valer e as sessões abertas são encerradas. Confirme antes que o pedido veio mesmo dessa pessoa.`
    if (await confirm({ title: 'Gerar senha temporária?', message, confirmLabel: 'Gerar senha' }))
      issue.mutate({ id })
  }

  async function toggleActive({ id, name, is_active }: Account) {
    const message = `${name} não poderá mais entrar, e as sessões abertas são encerradas. Os registros e o histórico ficam como estão.`
    if (
      !is_active ||
      (await confirm({ title: 'Desativar conta?', message, confirmLabel: 'Desativar', danger: true }))
    )
      change.mutate({ id, is_active: !is_active })
  }

  function table(all: Account[]) {
    const found = all.filter(({ name, email, institution }) =>
      fold(`${name} ${email} ${institution ?? ''}`).includes(fold(search)),
    )
    if (found.length === 0) return <EmptyState icon={IconSearch} title="Nenhum usuário encontrado" />
    return (
      <DataTable
        verticalSpacing={6}
        head={[
          'Nome',
          'Instituição',
          'Papel',
          'Conta',
          { label: 'Hospedeiros', ta: 'right' },
          { label: 'Ações', ta: 'right' },
        ]}
      >
        {found.map((account) => (
          <UserRow
            key={account.id}
            account={account}
            isSelf={account.id === selfId}
            onEdit={() => setDialog({ kind: 'user', account })}
            onIssuePassword={() => void issuePassword(account)}
            onTransfer={() => setDialog({ kind: 'transfer', account })}
            onToggleActive={() => void toggleActive(account)}
          />
        ))}
      </DataTable>
    )
  }

  return (
    <Panel
      title="Usuários"
      description="Contas são desativadas, nunca excluídas, para que o histórico continue completo."
      actions={
        <>
          <TextInput
            aria-label="Buscar usuário"
            placeholder="Buscar usuário"
            leftSection={<IconSearch size={16} />}
            value={search}
            onChange={(event) => setSearch(event.currentTarget.value)}
          />
          <Button leftSection={<IconPlus size={16} />} onClick={() => setDialog({ kind: 'user' })}>
            Novo usuário
          </Button>
        </>
      }
    >
      {accounts.data?.map((account) => (
        <PasswordRequest
          key={account.id}
          account={account}
          onIssue={account.id === selfId ? undefined : () => void issuePassword(account)}
        />
      ))}
      <Loaded query={accounts}>{table}</Loaded>
      {dialog?.kind === 'user' && (
        <UserDialog account={dialog.account} onCreated={showCredentials} onClose={close} />
      )}
      {dialog?.kind === 'transfer' && (
        <TransferDialog from={dialog.account} accounts={accounts.data ?? []} onClose={close} />
      )}
      {dialog?.kind === 'credentials' && (
        <CredentialsDialog credentials={dialog.credentials} onClose={close} />
      )}
    </Panel>
  )
}
