import { Alert, Stack, Switch, Text } from '@mantine/core'
import { describeConnected, EXAMPLE_NOT_SHARED } from '../../../electron/domain/sharing/status.ts'
import { useAppState } from '../../ui/app-state.ts'
import { confirm } from '../../ui/confirm.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { ConnectedPanel } from './connected-panel.tsx'
import { MovePanel } from './move-panel.tsx'
import { PairingDetails } from './pairing-details.tsx'

export default function SharingSection() {
  const { sharing, connection } = useAppState()
  const { enabled, shared, failure, movedAt } = sharing
  const example = connection.mode === 'example'
  const set = useAction('sharing.set')

  async function turn(on: boolean): Promise<void> {
    const confirmed =
      on ||
      !shared ||
      (await confirm({
        title: 'Parar de compartilhar',
        message: `${describeConnected(shared.connected)} Os outros computadores não consultam nem salvam nada até que o compartilhamento seja religado. O código de pareamento continua o mesmo.`,
        confirmLabel: 'Parar de compartilhar',
        danger: true,
      }))
    if (confirmed) set.mutate({ enabled: on })
  }

  return (
    <Stack gap="sm">
      <Panel
        title="Um banco de dados para todo o laboratório"
        description="Os outros computadores da rede usam os dados deste, por uma conexão criptografada. Cada pessoa entra com a própria conta."
      >
        <Switch
          size="md"
          label="Compartilhar na rede"
          checked={enabled}
          disabled={example || movedAt !== null}
          onChange={({ currentTarget }) => set.isPending || void turn(currentTarget.checked)}
        />
        {example ? (
          <Alert role="status" color="yellow">
            {EXAMPLE_NOT_SHARED}
          </Alert>
        ) : (
          <Text size="sm" c="dimmed">
            Enquanto compartilha, o BIONABIO abre junto com o sistema, não deixa o computador suspender e, ao
            fechar a janela, continua no ícone ao lado do relógio. Bloquear o BIONABIO ou sair da sua conta
            nele não atrapalha ninguém.
          </Text>
        )}
        <ErrorAlert error={set.error ?? failure} />
        {shared && <PairingDetails shared={shared} />}
      </Panel>
      {shared && <ConnectedPanel shared={shared} />}
      {!example && <MovePanel />}
    </Stack>
  )
}
