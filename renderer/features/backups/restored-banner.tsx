import { Button, CloseButton, Group } from '@mantine/core'
import { describeAccounts, describeMissing } from '../../../electron/domain/backups/recovery.ts'
import { useAppState, useSession } from '../../ui/app-state.ts'
import { Banner } from '../../ui/banner.tsx'
import { call } from '../../ui/call.ts'
import { formatInstant } from '../../ui/format.ts'
import { useRestore } from './use-restore.tsx'

const KEYS = {
  carried: 'As chaves vieram junto: os computadores já pareados encontram este sozinhos.',
  unshared:
    'As chaves vieram junto. Ao ligar “Compartilhar na rede”, em Administração, o código de pareamento será o mesmo.',
  left: 'Para que outros computadores usem este, ligue “Compartilhar na rede”, em Administração, e digite neles o novo código.',
}

export default function RestoredBanner() {
  const { restored, sharing } = useAppState()
  const { user, isAdmin } = useSession()
  const restorer = useRestore()
  if (!restored) return null
  const { accounts, missing, replaced, keys } = restored
  return (
    <Banner
      color={missing ? 'yellow' : 'forest'}
      action={
        <Group gap="xs" wrap="nowrap" flex="none">
          {replaced && isAdmin && (
            <Button
              size="compact-sm"
              variant="default"
              loading={restorer.busy}
              onClick={() => void restorer.restoreListed(replaced)}
            >
              Voltar ao banco substituído
            </Button>
          )}
          <CloseButton aria-label="Fechar o aviso" onClick={() => void call('backups.dismissNotice')} />
        </Group>
      }
    >
      <b>Cópia restaurada.</b> {describeAccounts(accounts, formatInstant)}
      {keys && ` ${KEYS[keys === 'carried' && !sharing.enabled ? 'unshared' : keys]}`}
      {missing && ` ${describeMissing(missing)}`}
      {replaced && !user && ' O banco substituído ficou guardado: um administrador pode voltar a ele.'}
    </Banner>
  )
}
