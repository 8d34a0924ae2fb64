import { Button, Menu } from '@mantine/core'
import { IconPrinter } from '@tabler/icons-react'
import { Suspense } from 'react'
import type { BoxAddress } from '../../../electron/domain/tubes/schemas.ts'
import { notifyError } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { LabelDialog } from '../labels/labels-button.tsx'
import { TELL_PRINTED } from '../labels/tell-printed.ts'

export function BoxPrintMenu({ address }: { address: BoxAddress }) {
  const map = useAction('storage.printMap', TELL_PRINTED)
  const label = useAction('storage.boxCode', { onError: (error) => notifyError(error) })
  return (
    <>
      <Menu withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button variant="default" leftSection={<IconPrinter size={16} />} loading={map.isPending}>
            Imprimir
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => map.mutate({ box: address, output: 'printer' })}>
            Mapa da caixa…
          </Menu.Item>
          <Menu.Item onClick={() => map.mutate({ box: address, output: 'pdf' })}>Mapa em PDF…</Menu.Item>
          <Menu.Item onClick={() => label.mutate(address)}>Etiqueta da caixa…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Suspense>
        {label.data && <LabelDialog source={{ ...label.data, address }} onClose={label.reset} />}
      </Suspense>
    </>
  )
}
