import { Button, Group } from '@mantine/core'
import { lazy, Suspense, useState } from 'react'
import { parseLabAddress } from '../../../electron/domain/session/paired-lab.ts'
import type { ServerTrouble } from '../../../electron/domain/session/server-trouble.ts'
import { useAppState } from '../../ui/app-state.ts'
import { Banner } from '../../ui/banner.tsx'
import { FirewallButton } from './firewall-button.tsx'

const PairAgainDialog = lazy(() => import('./pair-again-dialog.tsx'))

export function TroubleBanner({ trouble: { kind, title, advice } }: { trouble: ServerTrouble }) {
  const { lab } = useAppState().connection
  const [pairing, setPairing] = useState(false)
  const place = parseLabAddress(lab?.address ?? '')
  const otherKey = kind === 'other-key'
  return (
    <>
      <Banner
        color={otherKey ? 'red' : 'yellow'}
        action={
          <Group gap="xs" wrap="nowrap" flex="none">
            {lab && place.ok && (kind === 'firewall' || kind === 'silent') && (
              <FirewallButton computer={lab.computer} port={place.port} />
            )}
            {(otherKey || kind === 'off' || kind === 'silent') && (
              <Button size="compact-xs" variant="default" onClick={() => setPairing(true)}>
                {otherKey ? 'Parear de novo' : 'Informar outro endereço'}
              </Button>
            )}
          </Group>
        }
      >
        <b>{title}</b> {advice} Nada digitado se perde{otherKey ? '.' : ', e a conexão volta sozinha.'}
      </Banner>
      <Suspense>{pairing && <PairAgainDialog onClose={() => setPairing(false)} />}</Suspense>
    </>
  )
}
