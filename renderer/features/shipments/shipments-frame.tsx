import { Button, SegmentedControl } from '@mantine/core'
import { IconPlus } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { Link, useNavigate } from 'react-router-dom'
import { packageLink } from '../../../electron/domain/packages/files.ts'
import { useCapability } from '../../ui/app-state.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { NEW_SHIPMENT, PACKAGE_READS, RETURNS } from './links.ts'

const TABS = [
  { value: 'remessas', label: 'Remessas', to: '/remessas' },
  { value: 'recebidas', label: 'Recebidas', to: '/remessas/recebidas' },
  { value: 'solicitacoes', label: 'Solicitações', to: '/remessas?solicitacoes' },
] as const

const NEWS = {
  same: 'Este pacote já tinha sido aberto. Nada foi acrescentado.',
  updated: 'O pacote foi atualizado com o novo arquivo.',
}

/** The heading that the lists of shipments, packages and requests share. */
export function ShipmentsFrame({
  tab,
  children,
}: {
  tab: (typeof TABS)[number]['value']
  children: ReactNode
}) {
  const navigate = useNavigate()
  const packages = useCapability('packages')
  const open = useAction('packageFiles.open', {
    invalidates: PACKAGE_READS,
    onSuccess(opened) {
      if (opened && opened.news !== 'new') notifySuccess(NEWS[opened.news])
      return opened && navigate(packageLink(opened.uuid))
    },
  })
  return (
    <Page
      title="Remessas"
      actions={
        <>
          <SegmentedControl
            aria-label="O que mostrar"
            value={tab}
            onChange={(chosen) =>
              void navigate(TABS.find(({ value }) => value === chosen)?.to ?? '/remessas')
            }
            data={TABS.filter(({ value }) => packages || value !== 'recebidas')}
          />
          {packages && (
            <Button variant="default" loading={open.isPending} onClick={() => open.mutate(undefined)}>
              Abrir pacote
            </Button>
          )}
          <Button variant="default" component={Link} to={RETURNS}>
            Receber devolução
          </Button>
          <Button leftSection={<IconPlus size={16} />} component={Link} to={NEW_SHIPMENT}>
            Nova remessa
          </Button>
        </>
      }
    >
      <ErrorAlert error={open.error} />
      {children}
    </Page>
  )
}
