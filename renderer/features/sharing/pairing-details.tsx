import { Alert, Divider, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { DEFAULT_SHARING_PORT } from '../../../electron/domain/sharing/announcement.ts'
import type { Shared } from '../../../electron/domain/sharing/status.ts'

function Detail({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      {children}
    </div>
  )
}

export function PairingDetails({ shared }: { shared: Shared }) {
  const { computer, addresses, port, pairingCode, announced } = shared
  const typed = addresses.map((address) => (port === DEFAULT_SHARING_PORT ? address : `${address}:${port}`))
  return (
    <>
      <Divider />
      <Group align="flex-start" gap={40} style={{ rowGap: 8 }}>
        <Detail label="Código de pareamento">
          <Text data-testid="pairing-code" ff="monospace" fz={26} fw={600} lh={1.3}>
            {pairingCode}
          </Text>
        </Detail>
        <Detail label="Nome deste computador">
          <Text fw={600}>{computer}</Text>
        </Detail>
        <Detail label={typed.length > 1 ? 'Endereços' : 'Endereço'}>
          {typed.map((address) => (
            <Text key={address} fw={600}>
              {address}
            </Text>
          ))}
          {typed.length === 0 && <Text>Nenhum</Text>}
        </Detail>
      </Group>
      {typed.length === 0 ? (
        <Alert role="status" color="yellow">
          Este computador está sem rede. Confira o cabo ou o Wi-Fi.
        </Alert>
      ) : (
        <Text size="sm">
          Em cada um dos outros computadores, escolha “Usar outro computador do laboratório”, na primeira tela
          ou em Configurações.{' '}
          {announced
            ? 'Escolha este na lista, ou digite o endereço,'
            : 'Este não aparece na lista: digite o endereço'}{' '}
          e informe o código, uma só vez.
        </Text>
      )}
    </>
  )
}
