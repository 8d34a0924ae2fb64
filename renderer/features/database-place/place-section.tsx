import { Button, Code, Group, Stack, Text } from '@mantine/core'
import { useAppState, useSession } from '../../ui/app-state.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

const OFFERS = {
  move: {
    situation: 'Só esta conta do sistema abre este banco de dados.',
    label: 'Liberar para todas as contas',
    question:
      'O banco de dados passa para uma pasta que todas as contas deste computador podem ler, e cada pessoa continua entrando com a própria senha. Quem estiver conectado espera alguns instantes. A pasta atual fica guardada, com "anterior" no nome.',
  },
  switch: {
    situation:
      'Só esta conta do sistema abre este banco de dados. As outras contas deste computador usam outro.',
    label: 'Usar o banco das outras contas',
    question:
      'Os registros deste banco não vão junto: exporte-os antes, e importe-os no outro. Quem estiver conectado a este banco perde a conexão. A pasta atual fica guardada, com "anterior" no nome.',
  },
}

export default function PlaceSection() {
  const { database } = useAppState()
  const { isAdmin } = useSession()
  // Changing to another database ends the sign-in that asked for it, and with it the call.
  const join = useAction('database.joinComputer', {
    onSuccess: () => notifySuccess('O banco de dados foi liberado para todas as contas deste computador.'),
    onError: (error) => !['AUTH_ERROR', 'CANCELLED'].includes(error.code) && notifyError(error),
  })
  if (!database) return null
  const { folder, allAccounts, offer, keptApartBy } = database

  async function accept(choice: keyof typeof OFFERS): Promise<void> {
    const { label, question } = OFFERS[choice]
    if (await confirm({ title: label, message: question, danger: choice === 'switch' })) join.mutate(choice)
  }

  return (
    <Group justify="space-between" wrap="nowrap" align="flex-start">
      <Stack gap={6} align="flex-start" miw={0}>
        <Text size="sm">
          {allAccounts
            ? `Todas as contas deste computador abrem este mesmo banco de dados${keptApartBy.length > 0 ? ', menos as que têm o seu' : ''}.`
            : OFFERS[offer ?? 'move'].situation}
          {offer && !isAdmin && ' Um administrador pode mudar isso aqui.'}
        </Text>
        {keptApartBy.map((account) => (
          <Text key={account} size="sm">
            A conta <b>{account}</b> tem um banco só dela. Um administrador pode mudar isso nas Configurações
            daquela conta.
          </Text>
        ))}
        <Code style={{ overflowWrap: 'anywhere' }}>{folder}</Code>
      </Stack>
      {offer && isAdmin && (
        <Button variant="default" flex="none" loading={join.isPending} onClick={() => void accept(offer)}>
          {OFFERS[offer].label}
        </Button>
      )}
    </Group>
  )
}
