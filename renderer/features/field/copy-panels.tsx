import { Alert, Button, Group, List, Table, Text } from '@mantine/core'
import { type CopyStatus, REVOKED_MESSAGE, type SyncOutcome } from '../../../electron/domain/sync/schemas.ts'
import { useAppState } from '../../ui/app-state.ts'
import { counted } from '../../ui/format.ts'
import { notifySaved } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { ReturnButton } from './return-button.tsx'
import { describeLastSync, describeOutcome, describeProjects, describeWaiting, SYNCED } from './wording.ts'

export function CopyPanel({ copy }: { copy: CopyStatus }) {
  const { field, connection } = useAppState()
  const awaited = copy.files_to_receive > 0 ? ` A receber: ${counted(copy.files_to_receive, 'anexo')}.` : ''
  const facts = {
    Laboratório: connection.lab?.computer ?? connection.url,
    Projetos: describeProjects(copy.projects),
    'Entram sem rede': copy.people.join(', '),
    'Última sincronização': describeLastSync(copy.last_sync_at),
    Situação: `${field?.unsent ? describeWaiting(field.unsent) : ''}${awaited}`,
  }
  return (
    <Panel title={`Cópia ${copy.name}`} actions={<ReturnButton />}>
      {copy.revoked && <ErrorAlert error={REVOKED_MESSAGE} />}
      {field?.trouble &&
        (field.trouble.outOfReach ? (
          <Alert color="blue" p="xs" role="note">
            O laboratório está fora de alcance. Se ele deveria responder daqui: {field.trouble.message}
          </Alert>
        ) : (
          <ErrorAlert error={field.trouble.message} />
        ))}
      <Table variant="vertical" layout="fixed" verticalSpacing={4}>
        <Table.Tbody>
          {Object.entries(facts).map(([label, text]) => (
            <Table.Tr key={label}>
              <Table.Th w={180}>{label}</Table.Th>
              <Table.Td>{text}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="sm" c="dimmed">
        Ficam no laboratório: contas e senhas, mensagens, remessas, corridas, pools, laudos, licenças,
        notificações e o painel. Para outra pessoa usar esta cópia, ela entra aqui uma vez, com o laboratório
        ao alcance.
      </Text>
    </Panel>
  )
}

function describeAnswer(outcome: SyncOutcome): string {
  if (outcome.outdated) return 'Esta resposta já foi lida, ou já chegou outra mais nova. Nada mudou.'
  return `${describeOutcome(outcome)}${outcome.more ? ' Ainda há o que levar: repita os três passos.' : ''}`
}

export function CopyFilePanel() {
  const save = useAction('field.saveForLab', { onSuccess: (file) => file && notifySaved(file) })
  const open = useAction('field.openAnswer', { invalidates: SYNCED })
  return (
    <Panel
      title="Sincronizar por arquivo"
      description="Sem rede, um pen drive leva as alterações. Só o laboratório lê o arquivo."
    >
      <List type="ordered" size="sm">
        <List.Item>Aqui, salve o arquivo. Ele leva tudo o que o laboratório ainda não confirmou.</List.Item>
        <List.Item>No laboratório, alguém o abre em Trabalho de campo, e salva a resposta.</List.Item>
        <List.Item>
          Aqui, abra a resposta. Só então as alterações deixam de contar como não enviadas.
        </List.Item>
      </List>
      <Group gap="xs">
        <Button variant="default" loading={save.isPending} onClick={() => save.mutate()}>
          Salvar arquivo para o laboratório
        </Button>
        <Button variant="default" loading={open.isPending} onClick={() => open.mutate()}>
          Abrir a resposta
        </Button>
      </Group>
      <ErrorAlert error={save.error} />
      <ErrorAlert error={open.error} />
      {open.data && (
        <Alert color={open.data.outdated ? 'yellow' : 'forest'} p="sm" role="status">
          {describeAnswer(open.data)}
        </Alert>
      )}
    </Panel>
  )
}
