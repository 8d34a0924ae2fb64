import { ActionIcon, Button, Menu } from '@mantine/core'
import { IconChevronDown, IconDots } from '@tabler/icons-react'
import { type ComponentType, lazy, Suspense, use, useState } from 'react'
import { Link } from 'react-router-dom'
import { isOut } from '../../../electron/domain/tubes/whereabouts.ts'
import { useCapability } from '../../ui/app-state.ts'
import { notifyError } from '../../ui/notify.tsx'
import { NEW_POOLS } from '../../ui/pool-links.ts'
import { NEW_RUN, withTubes } from '../../ui/run-links.tsx'
import { asPicked, NEW_SHIPMENT } from '../shipments/links.ts'
import { TubeLabels } from './tube-labels.tsx'
import { type HandledTube, OnTubesHandled, type TubeDialogProps, useTubeAction } from './use-tube-action.tsx'

const AmountDialog = lazy(() => import('./amount-dialog.tsx'))

const DIALOGS = {
  withdraw: (props) => <AmountDialog action="withdraw" {...props} />,
  thaw: (props) => <AmountDialog action="thaw" {...props} />,
  correct: (props) => <AmountDialog action="correct" {...props} />,
  useUp: (props) => <AmountDialog action="use-up" {...props} />,
  derive: lazy(() => import('./derive-dialog.tsx')),
  move: lazy(() => import('./move-dialog.tsx')),
  send: lazy(async () => ({ default: (await import('./shipment-dialogs.tsx')).SendDialog })),
  return: lazy(async () => ({ default: (await import('./shipment-dialogs.tsx')).ReturnDialog })),
  life: lazy(() => import('./life-dialog.tsx')),
  label: TubeLabels,
} satisfies Record<string, ComponentType<TubeDialogProps>>

interface Props {
  tubes: readonly HandledTube[]
  /** The button's text. Without one, it is an icon. */
  label?: string
}

export interface OpenDialog {
  name: keyof typeof DIALOGS
  tubes: Props['tubes']
}

/** A dialog keeps the tubes that it opened with, even when they are no longer among the `shown`. */
export function useTubeDialog(shown: Props['tubes']) {
  const [open, setOpen] = useState<OpenDialog | null>(null)
  const Dialog = open && DIALOGS[open.name]
  const dialog = (
    <Suspense>
      {Dialog && (
        <Dialog
          tubes={open.tubes.map((tube) => shown.find(({ id }) => id === tube.id) ?? tube)}
          onClose={() => setOpen(null)}
        />
      )}
    </Suspense>
  )
  return { dialog, openDialog: setOpen }
}

/** What an owner can do with one tube, a selection or a pile of scans. The server names any tube that an action cannot take. */
export function TubeActions(props: Props) {
  const { dialog, openDialog } = useTubeDialog(props.tubes)
  return (
    <>
      <TubeMenu {...props} onOpen={openDialog} />
      {dialog}
    </>
  )
}

/** The menu alone, for a screen where it goes away with its tube and the dialog must stay. */
export function TubeMenu({ tubes, label, onOpen }: Props & { onOpen(dialog: OpenDialog): void }) {
  const { act } = useTubeAction(tubes, undefined, (error) => notifyError(error))
  const onHandled = use(OnTubesHandled)
  const ships = useCapability('shipments')
  const hasRuns = useCapability('runs')
  const hasPools = useCapability('pools')
  const atHand = tubes.some(({ tube_status }) => tube_status === null || tube_status === 'armazenado')
  const usedUp = tubes.filter(({ tube_status }) => tube_status === 'esgotado').length
  const measured = tubes.some(
    (tube) => tube.tube_status !== 'enviado' && (tube.remaining_ul ?? tube.remaining_mg) !== null,
  )
  const item = (name: keyof typeof DIALOGS, text: string) => (
    <Menu.Item onClick={() => onOpen({ name, tubes })}>{text}</Menu.Item>
  )

  return (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        {label ? (
          <Button
            variant="default"
            disabled={tubes.length === 0}
            rightSection={<IconChevronDown size={14} />}
          >
            {label}
          </Button>
        ) : (
          <ActionIcon size="sm" variant="subtle" color="gray" aria-label={`Ações do tubo ${tubes[0]?.code}`}>
            <IconDots size={16} />
          </ActionIcon>
        )}
      </Menu.Target>
      <Menu.Dropdown>
        {atHand && (
          <>
            {item('withdraw', 'Retirar…')}
            {item('derive', 'Derivar…')}
            {item('thaw', 'Registrar descongelamento…')}
            {hasRuns && (
              <Menu.Item component={Link} to={NEW_RUN} state={withTubes(tubes)} onClick={onHandled}>
                Montar placa
              </Menu.Item>
            )}
            <Menu.Divider />
            {item('move', tubes.some((tube) => tube.box_position) ? 'Mover…' : 'Guardar em uma caixa…')}
          </>
        )}
        {tubes.some((tube) => tube.box) && (
          <Menu.Item onClick={() => act({ action: 'take-out' })}>Tirar da caixa</Menu.Item>
        )}
        {ships && atHand && item('send', 'Enviar…')}
        {ships && atHand && (
          <Menu.Item
            component={Link}
            to={NEW_SHIPMENT}
            state={{ tubes: tubes.map(asPicked) }}
            onClick={onHandled}
          >
            Preparar remessa
          </Menu.Item>
        )}
        {hasPools && atHand && tubes.length > 1 && (
          <Menu.Item
            component={Link}
            to={NEW_POOLS}
            state={{ tubes: tubes.map(({ id }) => id) }}
            onClick={onHandled}
          >
            Montar pools
          </Menu.Item>
        )}
        {ships && tubes.some(isOut) && item('return', 'Registrar devolução…')}
        {ships && (atHand || tubes.some(isOut)) && <Menu.Divider />}
        {measured && item('correct', 'Corrigir quantidade…')}
        {usedUp > 0 && (
          <Menu.Item onClick={() => act({ action: 'reinstate' })}>Desmarcar como esgotado</Menu.Item>
        )}
        {usedUp < tubes.length && item('useUp', 'Marcar como esgotado…')}
        {item('label', tubes.length > 1 ? 'Etiquetas…' : 'Etiqueta…')}
        {tubes.length === 1 && item('life', 'Vida do tubo')}
      </Menu.Dropdown>
    </Menu>
  )
}
