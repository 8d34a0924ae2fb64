import { Alert, Button, Checkbox, Group, Radio, Stack, Text, TextInput } from '@mantine/core'
import { IconDeviceDesktop, IconDevicesPc, IconFlask, IconServer } from '@tabler/icons-react'
import { useState, type FormEvent } from 'react'
import { hasCode } from '../../../electron/domain/app-error.ts'
import { parseServerAddress } from '../../../electron/domain/session/server-address.ts'
import { useAppState } from '../../ui/app-state.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { PairingFields } from './pairing-fields.tsx'
import { usePairing } from './use-pairing.ts'

const CHOICES = [
  {
    mode: 'local',
    icon: IconDeviceDesktop,
    label: 'Usar este computador',
    description: 'Os dados ficam neste computador. Funciona sem internet.',
  },
  {
    mode: 'lab',
    icon: IconDevicesPc,
    label: 'Usar outro computador do laboratório',
    description: 'Os dados ficam em um computador que os compartilha na rede.',
  },
  {
    mode: 'remote',
    icon: IconServer,
    label: 'Conectar a um servidor',
    description: 'Os dados ficam em um servidor da instituição.',
  },
  {
    mode: 'example',
    icon: IconFlask,
    label: 'Explorar dados de exemplo',
    description: 'Dados fictícios, em um banco separado, para conhecer o aplicativo.',
  },
] as const

type Mode = (typeof CHOICES)[number]['mode']

function ModeCards({ mode, onChange }: { mode: Mode; onChange(mode: Mode): void }) {
  return (
    <Radio.Group aria-label="Onde ficam os dados" value={mode} onChange={onChange}>
      <Stack gap={8}>
        {CHOICES.map((choice) => (
          <Radio.Card
            key={choice.mode}
            value={choice.mode}
            radius="md"
            px="sm"
            py={8}
            bg={choice.mode === mode ? 'var(--mantine-primary-color-light)' : undefined}
          >
            <Group wrap="nowrap" gap="sm">
              <Radio.Indicator />
              <choice.icon size={24} stroke={1.5} />
              <div>
                <Text size="sm" fw={600}>
                  {choice.label}
                </Text>
                <Text size="xs">{choice.description}</Text>
              </div>
            </Group>
          </Radio.Card>
        ))}
      </Stack>
    </Radio.Group>
  )
}

export function ConnectionForm({ submitLabel, onDone }: { submitLabel: string; onDone?(): void }) {
  const { connection } = useAppState()
  const [mode, setMode] = useState<Mode>(
    connection.lab ? 'lab' : connection.mode === 'field' ? 'remote' : (connection.mode ?? 'local'),
  )
  const [url, setUrl] = useState(connection.lab ? '' : (connection.url ?? ''))
  const [allowInsecure, setAllowInsecure] = useState(false)
  const test = useAction('connection.test')
  const choose = useAction('connection.choose', { onSuccess: onDone })
  const pairing = usePairing({ looking: mode === 'lab', onPaired: () => onDone?.() })
  const error = test.error ?? choose.error
  const address = parseServerAddress(url)
  const insecure = mode === 'remote' && address.ok && address.insecure

  function clearOutcome() {
    test.reset()
    choose.reset()
    pairing.action.reset()
  }

  function submit(event: FormEvent) {
    event.preventDefault()
    clearOutcome()
    if (mode === 'lab') pairing.submit()
    else choose.mutate(mode === 'remote' ? { mode, url, allowInsecure } : { mode })
  }

  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        <ModeCards
          mode={mode}
          onChange={(next) => {
            setMode(next)
            clearOutcome()
          }}
        />
        {mode === 'lab' && <PairingFields pairing={pairing} />}
        {mode === 'remote' && (
          <Group align="flex-end" gap="xs">
            <TextInput
              label="Endereço do servidor"
              placeholder="https://bionabio.exemplo.org"
              flex={1}
              value={url}
              onChange={(event) => {
                setUrl(event.currentTarget.value)
                setAllowInsecure(false)
                clearOutcome()
              }}
            />
            <Button
              variant="default"
              loading={test.isPending}
              onClick={() => {
                choose.reset()
                test.mutate({ url })
              }}
            >
              Testar conexão
            </Button>
          </Group>
        )}
        {insecure && (
          <Alert color="yellow" p="sm" title="Conexão sem criptografia">
            Com http://, senhas e dados podem ser lidos por outras pessoas na rede.
            <Checkbox
              mt="xs"
              label="Entendo o risco e quero usar HTTP nesta rede"
              checked={allowInsecure}
              onChange={(event) => setAllowInsecure(event.currentTarget.checked)}
            />
          </Alert>
        )}
        {test.data && (
          <Alert color="green" p="sm" role="status">
            Conexão bem-sucedida.{' '}
            {test.data.version
              ? `Servidor BIONABIO ${test.data.version}.`
              : 'Este servidor oferece apenas as funções básicas.'}
          </Alert>
        )}
        <ErrorAlert error={error} />
        {hasCode(error, 'CERTIFICATE_ERROR') && (
          <Text size="sm">
            Se você recebeu um código de pareamento, escolha acima “Usar outro computador do laboratório”.
          </Text>
        )}
        <Group justify="flex-end">
          <Button
            type="submit"
            loading={choose.isPending || pairing.action.isPending}
            disabled={insecure && !allowInsecure}
          >
            {submitLabel}
          </Button>
        </Group>
      </Stack>
    </form>
  )
}
