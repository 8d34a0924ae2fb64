import { Button, Table, Text } from '@mantine/core'
import { modals } from '@mantine/modals'
import type { Shared } from '../../../electron/domain/sharing/status.ts'
import { isOlder, OWN_VERSIONS } from '../../../electron/domain/sharing/versions.ts'
import { FirewallHelp } from '../../ui/firewall-help.tsx'
import { Panel } from '../../ui/page.tsx'

function describeVersion(version: string | null): string {
  if (!version) return '—'
  if (isOlder(version, OWN_VERSIONS.oldest_version)) return `${version}: atualize lá`
  return isOlder(OWN_VERSIONS.version, version) ? `${version}: mais nova que a deste` : version
}

export function ConnectedPanel({ shared: { connected, port } }: { shared: Shared }) {
  const explainFirewall = () =>
    modals.open({
      title: 'Liberar o BIONABIO no firewall',
      size: 560,
      children: <FirewallHelp port={port} />,
    })
  return (
    <Panel
      title="Quem está conectado"
      actions={
        <Button variant="default" onClick={explainFirewall}>
          Como liberar o firewall
        </Button>
      }
    >
      {connected.length === 0 ? (
        <Text size="sm" c="dimmed">
          Nenhum outro computador, por enquanto. Se algum tenta e não consegue, a causa mais comum é o
          firewall deste.
        </Text>
      ) : (
        <Table>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Computador</Table.Th>
              <Table.Th>Pessoa</Table.Th>
              <Table.Th>Endereço</Table.Th>
              <Table.Th>Versão</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {connected.map(({ computer, people, address, version }) => (
              <Table.Tr key={`${address} ${computer}`}>
                <Table.Td>{computer}</Table.Td>
                <Table.Td>{people.join(', ') || 'Ninguém entrou'}</Table.Td>
                <Table.Td>{address}</Table.Td>
                <Table.Td>{describeVersion(version)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Panel>
  )
}
