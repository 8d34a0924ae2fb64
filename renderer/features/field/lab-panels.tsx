import { Alert, Badge, Button, Table, Text } from '@mantine/core'
import { useState } from 'react'
import type { ExchangeSummary, FieldCopy } from '../../../electron/domain/sync/schemas.ts'
import { useAppState } from '../../ui/app-state.ts'
import { confirm } from '../../ui/confirm.tsx'
import { DataTable } from '../../ui/data-table.tsx'
import { counted, formatInstant } from '../../ui/format.ts'
import { notifyError, notifySaved } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { ReopenButton } from './reopen-button.tsx'
import { TakeDialog } from './take-dialog.tsx'
import { describeLastSync, describeProjects, SYNCED } from './wording.ts'

export function TakePanel() {
  const { field, connection } = useAppState()
  const [taking, setTaking] = useState(false)
  const remote = connection.mode === 'remote'
  const text = field
    ? 'Ele guarda uma cópia de campo. Abra-a para continuar o trabalho, ou para apagá-la e fazer outra.'
    : remote
      ? 'Ele recebe uma cópia dos seus registros, com as listas e os kits, e passa a funcionar sem rede. Imprima antes as etiquetas, na Entrada em grade.'
      : 'Os dados já estão nele, e funcionam sem rede. Para levar um notebook, compartilhe os dados na rede, conecte o notebook a eles e abra lá esta página.'
  const action = field ? (
    <ReopenButton />
  ) : (
    remote && <Button onClick={() => setTaking(true)}>Levar para o campo</Button>
  )
  return (
    <Panel title="Este computador" description={text} actions={action}>
      {taking && <TakeDialog onClose={() => setTaking(false)} />}
    </Panel>
  )
}

export function CopiesPanel() {
  const copies = useCall('sync.copies', undefined, { refetchInterval: 30_000 })
  const revoke = useAction('sync.revoke', { invalidates: SYNCED, onError: (error) => notifyError(error) })
  async function ask({ uuid, name }: FieldCopy) {
    const question = {
      title: `Revogar a cópia ${name}?`,
      message:
        'Ela deixa de receber dados, para sempre. O que ainda enviar espera aqui como divergência. Os registros que já estão naquele computador continuam nele.',
      confirmLabel: 'Revogar',
      danger: true,
    }
    if (await confirm(question)) revoke.mutate({ uuid })
  }
  const row = (copy: FieldCopy) => (
    <Table.Tr key={copy.uuid}>
      <Table.Td>
        {copy.name}
        <Text size="xs" c="dimmed">
          Feita em {formatInstant(copy.created_at)}
        </Text>
      </Table.Td>
      <Table.Td>{copy.people.join(', ')}</Table.Td>
      <Table.Td>{describeProjects(copy.projects)}</Table.Td>
      <Table.Td>{describeLastSync(copy.last_sync_at)}</Table.Td>
      <Table.Td>
        {copy.revoked_at ? (
          <Badge color="gray" miw="max-content" title={formatInstant(copy.revoked_at)}>
            Revogada
          </Badge>
        ) : (
          <Button size="xs" variant="default" onClick={() => void ask(copy)}>
            Revogar
          </Button>
        )}
      </Table.Td>
    </Table.Tr>
  )
  return (
    <Panel title="Cópias de campo">
      <Loaded query={copies} height={60}>
        {(list) =>
          list.length === 0 ? (
            <Text size="sm" c="dimmed">
              Nenhuma ainda. Cada pessoa vê as suas, e a administração vê todas.
            </Text>
          ) : (
            <DataTable head={['Computador', 'Pessoas', 'Projetos', 'Última sincronização', 'Acesso']}>
              {list.map(row)}
            </DataTable>
          )
        }
      </Loaded>
    </Panel>
  )
}

function describeExchange({ copy, received, conflicts, revoked, restored }: ExchangeSummary): string {
  return [
    `Da cópia ${copy}: ${counted(received, 'alteração nova', 'alterações novas')}, ${counted(conflicts, 'divergência')}.`,
    revoked && 'Ela foi revogada, e por isso o que enviou espera uma decisão.',
    restored &&
      'Este banco foi restaurado: a resposta pede à cópia o que se perdeu, e ela enviará outro arquivo.',
  ]
    .filter(Boolean)
    .join(' ')
}

export function LabFilePanel() {
  const open = useAction('field.answerFile', {
    invalidates: SYNCED,
    onSuccess: (outcome) => outcome?.answer && notifySaved(outcome.answer),
  })
  const button = (
    <Button variant="default" loading={open.isPending} onClick={() => open.mutate()}>
      Abrir arquivo do campo
    </Button>
  )
  return (
    <Panel
      title="Sincronizar por arquivo"
      description="Abra o arquivo que veio de uma cópia de campo, e salve a resposta que volta para ela."
      actions={button}
    >
      <ErrorAlert error={open.error} />
      {open.data && (
        <Alert color={open.data.answer ? 'forest' : 'yellow'} p="sm" role="status">
          {describeExchange(open.data)}{' '}
          {open.data.answer
            ? 'Leve a resposta ao computador de campo.'
            : 'A resposta não foi salva. Para obtê-la, abra o mesmo arquivo de novo: nada entra duas vezes.'}
        </Alert>
      )}
    </Panel>
  )
}
