import { Alert, Stack, Text } from '@mantine/core'
import { parseLabAddress } from '../../../electron/domain/session/paired-lab.ts'
import type { ServerTrouble } from '../../../electron/domain/session/server-trouble.ts'
import { useAppState } from '../../ui/app-state.ts'
import { FirewallHelp } from '../../ui/firewall-help.tsx'

/** For the lock screen, which hides banners and dialogs, and behind which nobody may pair. */
export function TroubleAlert({ trouble: { kind, title, advice } }: { trouble: ServerTrouble }) {
  const { lab } = useAppState().connection
  const place = parseLabAddress(lab?.address ?? '')
  const otherKey = kind === 'other-key'
  return (
    <Alert color={otherKey ? 'red' : 'yellow'} p="sm" role="status">
      <Stack gap={6}>
        <Text size="sm">
          <b>{title}</b> {advice}{' '}
          {otherKey ? 'Para isso, clique em Trocar de usuário.' : 'A conexão volta sozinha.'}
        </Text>
        {kind === 'firewall' && lab && place.ok && <FirewallHelp computer={lab.computer} port={place.port} />}
      </Stack>
    </Alert>
  )
}
