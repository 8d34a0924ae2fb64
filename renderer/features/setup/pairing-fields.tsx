import { Alert, Group, Loader, Radio, ScrollArea, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { errorMessage, hasCode } from '../../../electron/domain/app-error.ts'
import { addressOf, parseLabAddress } from '../../../electron/domain/session/paired-lab.ts'
import { TROUBLES, troubleMessage } from '../../../electron/domain/session/server-trouble.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { FirewallButton } from './firewall-button.tsx'
import type { Pairing } from './use-pairing.ts'

function FoundLabs({ pairing: { labs, chosen, isFirstLook, pick } }: { pairing: Pairing }) {
  return (
    <Radio.Group
      label="Computadores encontrados na rede"
      value={chosen ? addressOf(chosen) : null}
      onChange={(address) => pick(labs.find((lab) => addressOf(lab) === address) ?? null)}
    >
      <ScrollArea.Autosize mah={92} type="auto">
        <Stack gap={6} p={4}>
          {labs.map((lab) => (
            <Radio
              key={addressOf(lab)}
              value={addressOf(lab)}
              label={`${lab.computer} · ${addressOf(lab)}`}
            />
          ))}
          {labs.length === 0 && (
            <Group role="status" gap="xs" wrap="nowrap">
              <Loader size={16} flex="none" />
              <Text size="sm" c="dimmed">
                {isFirstLook
                  ? 'Procurando…'
                  : 'Nenhum até agora. Algumas redes não permitem a busca: digite abaixo o nome ou o endereço do computador.'}
              </Text>
            </Group>
          )}
        </Stack>
      </ScrollArea.Autosize>
    </Radio.Group>
  )
}

export function PairingFields({ pairing }: { pairing: Pairing }) {
  const { error } = pairing.action
  const place = parseLabAddress(pairing.address)
  // One that has just announced itself is on, and sharing.
  const blocked =
    hasCode(error, 'PEER_SILENT') || (pairing.chosen && hasCode(error, 'PEER_REFUSED', 'PEER_UNREACHABLE'))
  const computer = pairing.chosen?.computer
  return (
    <>
      <FoundLabs pairing={pairing} />
      <SimpleGrid cols={2} spacing="sm">
        <TextInput
          label="Nome ou endereço"
          placeholder={pairing.labs.length > 0 ? 'Só se não estiver na lista' : 'LAB-01 ou 192.168.0.15'}
          spellCheck={false}
          value={pairing.typed}
          onChange={(event) => pairing.type(event.currentTarget.value)}
        />
        <TextInput
          label="Código de pareamento"
          placeholder="XXXX-XXXX-XXXX-XXXX"
          spellCheck={false}
          styles={{
            input: { fontFamily: 'var(--mantine-font-family-monospace)', textTransform: 'uppercase' },
          }}
          value={pairing.code}
          onChange={(event) => pairing.typeCode(event.currentTarget.value)}
        />
      </SimpleGrid>
      {!error && (
        <Text size="xs" c="dimmed">
          O código aparece no computador que guarda os dados, em Administração → Compartilhar na rede.
        </Text>
      )}
      {blocked && place.ok ? (
        <Alert color="red" p="sm">
          <Group gap="xs" wrap="nowrap" justify="space-between">
            {computer ? troubleMessage(TROUBLES.firewall(computer)) : errorMessage(error)}
            <FirewallButton computer={computer ?? place.host} port={place.port} />
          </Group>
        </Alert>
      ) : (
        <ErrorAlert error={error} />
      )}
    </>
  )
}
