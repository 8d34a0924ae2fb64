import { Button, Loader, Notification, Portal } from '@mantine/core'
import { TroubleBanner } from '../features/setup/trouble-banner.tsx'
import { useAppState } from '../ui/app-state.ts'
import { Banner } from '../ui/banner.tsx'
import { call } from '../ui/call.ts'

export function StatusBanners() {
  const { connection, waitingForImport } = useAppState()
  return (
    <>
      {connection.trouble && <TroubleBanner trouble={connection.trouble} />}
      {connection.status === 'unreachable' && !connection.trouble && (
        <Banner
          action={
            <Button size="compact-xs" variant="default" onClick={() => void call('connection.retry')}>
              Tentar agora
            </Button>
          }
        >
          <b>Servidor fora de alcance.</b> O que você digitou continua aqui. Tentando reconectar a{' '}
          {connection.url}…
        </Banner>
      )}
      {connection.status === 'restarting' && <Banner>O servidor local parou e está sendo reiniciado…</Banner>}
      {/* Above dialogs, since the save that waits is often made in one. */}
      {waitingForImport && (
        <Portal>
          <Notification
            role="status"
            title="Aguardando importação"
            icon={<Loader size={14} color="white" />}
            withCloseButton={false}
            styles={{ description: { color: 'var(--mantine-color-text)' } }}
            withBorder
            style={{ position: 'fixed', top: 64, right: 20, zIndex: 1000 }}
          >
            Suas alterações serão salvas assim que ela terminar.
          </Notification>
        </Portal>
      )}
    </>
  )
}
