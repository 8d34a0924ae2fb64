import { Button, Group } from '@mantine/core'
import { useEffect, useEffectEvent } from 'react'
import { Link } from 'react-router-dom'
import type { FieldState } from '../../../preload/app-state.ts'
import { useAppState } from '../../ui/app-state.ts'
import { Banner } from '../../ui/banner.tsx'
import { counted } from '../../ui/format.ts'
import { useCall, useInvalidate } from '../../ui/use-call.ts'
import { useSync } from './use-sync.ts'
import { describeLastSync, describeWaiting, DISPUTES_PAGE } from './wording.ts'

function Actions({ lastSyncAt }: FieldState) {
  const sync = useSync()
  const disputes = useCall('sync.status', undefined).data?.conflicts ?? 0
  const invalidate = useInvalidate()
  // Not the list of disputes, whose buttons must stay under the pointer.
  const refresh = useEffectEvent(() => void invalidate('sync.status', 'preprinted.'))
  useEffect(() => refresh(), [lastSyncAt])
  return (
    <Group gap="xs" wrap="nowrap" flex="none">
      {disputes > 0 && (
        <Button component={Link} to={DISPUTES_PAGE} size="compact-xs">
          {counted(disputes, 'divergência')}
        </Button>
      )}
      <Button size="compact-xs" variant="default" loading={sync.isPending} onClick={() => sync.mutate()}>
        Sincronizar
      </Button>
      <Button component={Link} to="/campo" size="compact-xs" variant="default">
        Trabalho de campo
      </Button>
    </Group>
  )
}

function describeLink({ syncing, trouble, lastSyncAt }: FieldState): string {
  if (trouble && !trouble.outOfReach) return 'A sincronização falhou: veja o motivo em Trabalho de campo.'
  if (syncing) return 'Sincronizando…'
  const last = lastSyncAt ? `Última sincronização: ${describeLastSync(lastSyncAt)}.` : ''
  return trouble ? `Laboratório fora de alcance. ${last}` : last
}

export default function CopyBanner() {
  const { field, session } = useAppState()
  if (!field) return null
  const alarming = field.revoked || field.trouble?.outOfReach === false
  return (
    <Banner color={alarming ? 'red' : 'blue'} action={session.user && <Actions {...field} />}>
      <b>Cópia de campo{field.revoked && ' revogada'}.</b> {field.unsent && describeWaiting(field.unsent)}{' '}
      {describeLink(field)}
    </Banner>
  )
}
