import { Alert, Button, Checkbox, Group, Radio, Stack, Text, TextInput } from '@mantine/core'
import { IconDeviceDesktop, IconFlask, IconServer } from '@tabler/icons-react'
import { useState, type FormEvent } from 'react'
import { parseServerAddress } from '../../../electron/domain/session/server-address.ts'
import type { ConnectionMode } from '../../../preload/app-state.ts'
import { useAppState } from '../../ui/app-state.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'

const CHOICES = [
  {
    mode: 'local',
    icon: IconDeviceDesktop,
    label: 'Usar este computador',
    description: 'Os dados ficam neste computador. Funciona sem internet.',
  },
  {
    mode: 'remote',
    icon: IconServer,
    label: 'Conectar a um servidor',
    description: 'Vários computadores trabalham nos mesmos dados.',
  },
  {
    mode: 'example',
    icon: IconFlask,
    label: 'Explorar dados de exemplo',
    description: 'Dados fictícios, em um banco separado, para conhecer o aplicativo.',
  },
] as const

function ModeCards({ mode, onChange }: { mode: ConnectionMode; onChange(mode: ConnectionMode): void }) {
  return (
    <Radio.Group aria-label="Onde ficam os dados" value={mode} onChange={onChange}>
      <Stack gap={8}>
        {CHOICES.map((choice) => (
          <Radio.Card
            key={choice.mode}
            value={choice.mode}
            radius="md"
            p="sm"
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
  const [mode, setMode] = useState<ConnectionMode>(connection.mode ?? 'local')
  const [url, setUrl] = useState(connection.url ?? '')
  const [allowInsecure, setAllowInsecure] = useState(false)
  const test = useAction('connection.test')
  const choose = useAction('connection.choose', { onSuccess: onDone })
  const address = parseServerAddress(url)
  const insecure = mode === 'remote' && address.ok && address.insecure

  function clearOutcome() {
    test.reset()
    choose.reset()
  }

  function submit(event: FormEvent) {
    event.preventDefault()
    clearOutcome()
    choose.mutate(mode === 'remote' ? { mode, url, allowInsecure } : { mode })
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
        <ErrorAlert error={test.error ?? choose.error} />
        <Group justify="flex-end">
          <Button type="submit" loading={choose.isPending} disabled={insecure && !allowInsecure}>
            {submitLabel}
          </Button>
        </Group>
      </Stack>
    </form>
  )
}
