import { Button, Group } from '@mantine/core'
import { Slot } from '../../ui/slot.tsx'
import { useAppState } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { StandalonePage } from '../../ui/page.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { ChangeConnectionButton } from './change-connection-button.tsx'

const TITLES: Record<string, string> = {
  DATABASE_NEWER: 'Este banco de dados pede uma versão mais nova',
  DATABASE_DAMAGED: 'O banco de dados está danificado',
}

export default function RefusalPage() {
  const { failure } = useAppState().connection
  return (
    <StandalonePage
      width={680}
      title={TITLES[failure?.code ?? ''] ?? 'Não foi possível abrir o banco de dados'}
    >
      <ErrorAlert error={failure?.message} />
      <Slot name="recoveryActions" />
      <Group gap="xs">
        <Button variant="default" onClick={() => void call('connection.retry')}>
          Tentar novamente
        </Button>
        <ChangeConnectionButton label="Usar outro banco de dados" />
        <Button variant="subtle" onClick={() => void call('app.showLog')}>
          Mostrar o arquivo de log
        </Button>
      </Group>
    </StandalonePage>
  )
}
