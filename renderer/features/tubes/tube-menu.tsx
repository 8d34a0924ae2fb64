import { ActionIcon, Button, Menu } from '@mantine/core'
import { IconChevronDown, IconDots } from '@tabler/icons-react'
import { lazy, Suspense, useState } from 'react'
import { isOut } from '../../../electron/domain/tubes/whereabouts.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError } from '../../ui/notify.tsx'
import { LabelDialog } from '../labels/labels-button.tsx'
import { type HandledTube, useTubeAction } from './use-tube-action.ts'

const DIALOGS = {
  move: lazy(() => import('./move-dialog.tsx')),
  send: lazy(async () => ({ default: (await import('./shipment-dialogs.tsx')).SendDialog })),
  return: lazy(async () => ({ default: (await import('./shipment-dialogs.tsx')).ReturnDialog })),
}

/** What an owner can do with one tube. */
export function TubeMenu({ tube, labelled = false }: { tube: HandledTube; labelled?: boolean }) {
  const [dialog, setDialog] = useState<keyof typeof DIALOGS | 'label' | null>(null)
  const { act } = useTubeAction(tube, undefined, (error) => notifyError(error))
  const atHand = tube.tube_status === null || tube.tube_status === 'armazenado'
  const Dialog = dialog && dialog !== 'label' ? DIALOGS[dialog] : null
  const close = (): void => setDialog(null)

  async function markUsedUp(): Promise<void> {
    const message = `O tubo ${tube.code} deixa de ocupar posição e sai das listas de retirada. O registro e os diagnósticos continuam.`
    if (await confirm({ title: 'Marcar como esgotado', message, confirmLabel: 'Marcar como esgotado' }))
      act({ action: 'use-up' })
  }

  return (
    <>
      <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          {labelled ? (
            <Button variant="default" rightSection={<IconChevronDown size={14} />}>
              Ações do tubo
            </Button>
          ) : (
            <ActionIcon size="sm" variant="subtle" color="gray" aria-label={`Ações do tubo ${tube.code}`}>
              <IconDots size={16} />
            </ActionIcon>
          )}
        </Menu.Target>
        <Menu.Dropdown>
          {atHand && (
            <Menu.Item onClick={() => setDialog('move')}>
              {tube.box_position ? 'Mover…' : 'Guardar em uma caixa…'}
            </Menu.Item>
          )}
          {tube.box && <Menu.Item onClick={() => act({ action: 'take-out' })}>Tirar da caixa</Menu.Item>}
          {atHand && <Menu.Item onClick={() => setDialog('send')}>Enviar…</Menu.Item>}
          {isOut(tube) && <Menu.Item onClick={() => setDialog('return')}>Registrar devolução…</Menu.Item>}
          {tube.tube_status === 'esgotado' ? (
            <Menu.Item onClick={() => act({ action: 'reinstate' })}>Desmarcar como esgotado</Menu.Item>
          ) : (
            <Menu.Item onClick={() => void markUsedUp()}>Marcar como esgotado…</Menu.Item>
          )}
          <Menu.Item onClick={() => setDialog('label')}>Etiqueta…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Suspense>
        {Dialog && <Dialog tube={tube} onClose={close} />}
        {dialog === 'label' && <LabelDialog source={{ aliquot: tube.id }} onClose={close} />}
      </Suspense>
    </>
  )
}
