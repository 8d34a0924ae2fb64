import { Code, List, Stack, Text } from '@mantine/core'

/** How to let the other computers reach the one that shares. Without `computer`, that is this one. */
export function FirewallHelp({ computer, port }: { computer?: string; port: number }) {
  return (
    <Stack gap="xs">
      <List type="ordered" size="sm" spacing={4}>
        <List.Item>
          {computer ? `No computador ${computer}` : 'Neste computador'}, abra o menu Iniciar do Windows e
          procure “Permitir um aplicativo pelo Firewall do Windows”.
        </List.Item>
        <List.Item>
          Clique em “Alterar configurações”. O Windows pode pedir a senha de quem administra o computador.
        </List.Item>
        <List.Item>
          Marque BIONABIO e, ao lado, o tipo da rede do laboratório: Privada, Domínio ou Pública. Se ele não
          está na lista, use “Permitir outro aplicativo”. Um antivírus com firewall próprio pede o mesmo.
        </List.Item>
      </List>
      <Text size="sm">
        Para a equipe de TI: libere a entrada nas portas TCP {port} e UDP 5353. No Linux, com o ufw:{' '}
        <Code style={{ whiteSpace: 'nowrap' }}>sudo ufw allow {port}/tcp</Code>
      </Text>
    </Stack>
  )
}
