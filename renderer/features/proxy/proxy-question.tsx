import { Button, Notification, Portal } from '@mantine/core'
import { lazy, Suspense, useState } from 'react'
import type { ProxyState } from '../../../electron/domain/session/proxy.ts'
import { useAppStatePart, useSession } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'

const ProxyDialog = lazy(() => import('./proxy-dialog.tsx'))

function Question({ address, refused, forUpdates }: NonNullable<ProxyState['asking']>) {
  const { user, locked } = useSession()
  // A dialog that opened over someone's work would take their typing, or a scan.
  const [opened, setOpened] = useState(!user && !forUpdates)
  // The lock hides all the rest, and unlocking needs the server.
  const target = locked ? '#lock' : undefined
  if (opened)
    return (
      <Suspense>
        <ProxyDialog key={target} address={address} target={target} onClose={() => setOpened(false)} />
      </Suspense>
    )
  return (
    <Portal key={target} target={target}>
      <Notification
        role="status"
        color="orange"
        title={refused ? 'O proxy da rede recusou a senha guardada' : 'O proxy da rede pede uma senha'}
        closeButtonProps={{ 'aria-label': 'Fechar o aviso do proxy' }}
        onClose={() => void call('proxy.dismiss')}
        styles={{ description: { color: 'var(--mantine-color-text)' } }}
        withBorder
        style={{ position: 'fixed', bottom: 48, right: 20, zIndex: 1000 }}
      >
        Sem ela, {forUpdates ? 'as atualizações não chegam' : 'o servidor fica fora de alcance'}.
        <Button display="block" size="xs" mt={6} onClick={() => setOpened(true)}>
          Informar a senha
        </Button>
      </Notification>
    </Portal>
  )
}

export function ProxyQuestion() {
  const asking = useAppStatePart(({ proxy }) => proxy.asking)
  return asking && <Question key={`${asking.address} ${asking.forUpdates}`} {...asking} />
}
