import { Button, Group, Text } from '@mantine/core'
import { createContext, use, useState } from 'react'
import type { AppError } from '../../../electron/domain/app-error.ts'
import { counted } from '../../../electron/domain/counts.ts'
import { describeRemaining, type Remaining } from '../../../electron/domain/tubes/amounts.ts'
import type { ActionReply, TubeAction } from '../../../electron/domain/tubes/schemas.ts'
import { describeLocation, type Whereabouts } from '../../../electron/domain/tubes/whereabouts.ts'
import { call } from '../../ui/call.ts'
import { CORRECTED } from '../../ui/corrections/outdated.ts'
import { notifyError, notifySuccess, notifyWarning } from '../../ui/notify.tsx'
import { useAction, useInvalidate } from '../../ui/use-call.ts'
import { TUBE_READS } from './links.ts'

export interface HandledTube extends Whereabouts, Remaining {
  id: number
  code: string
  version?: number | null
}

/** What each action's dialog is given: one tube, a selection or a pile of scans. */
export interface TubeDialogProps {
  tubes: readonly HandledTube[]
  onClose(): void
}

const DONE: Record<TubeAction['action'], string> = {
  withdraw: 'Retirada registrada',
  derive: 'Derivação registrada',
  thaw: 'Descongelamento registrado',
  correct: 'Quantidade corrigida',
  place: 'Posição registrada',
  'take-out': 'Saída da caixa registrada',
  'use-up': 'Descarte registrado',
  reinstate: 'Descarte desfeito',
  send: 'Envio registrado',
  return: 'Devolução registrada',
}

function describeDone({ action }: Pick<TubeAction, 'action'>, { results }: ActionReply): string {
  const [tube, another] = results
  if (!tube || another) return `${DONE[action]}: ${counted(results.length, 'tubo')}.`
  if (!['withdraw', 'derive', 'thaw', 'correct'].includes(action))
    return `${tube.code}: ${describeLocation(tube)}`
  const left = describeRemaining(tube)
  return `${DONE[action]}: ${tube.code}.${left && ` Restam ${left}.`}`
}

function DoneNotice({ text, id, refresh }: { text: string; id: string | null; refresh(): unknown }) {
  const [asked, setAsked] = useState(false)
  async function undo(set: string): Promise<void> {
    setAsked(true)
    const { kept_count, kept } = await call('changes.undo', { id: set })
    refresh()
    if (!kept[0]) return notifySuccess('Alteração desfeita.')
    const which = counted(kept_count, 'registro não voltou ao que era', 'registros não voltaram ao que eram')
    notifyWarning(`${which}. ${kept[0].record}: ${kept[0].reason}`, 12_000)
  }
  return (
    <Group justify="space-between" gap="xs" wrap="nowrap">
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        {text}
      </Text>
      {id && (
        <Button
          size="compact-sm"
          variant="default"
          flex="none"
          disabled={asked}
          onClick={() => void undo(id).catch(notifyError)}
        >
          Desfazer
        </Button>
      )}
    </Group>
  )
}

/** Tells the screen that its tubes were dealt with, by whichever dialog or menu item. */
export const OnTubesHandled = createContext<(() => void) | undefined>(undefined)

/** Does one thing to all the tubes, as one change set. */
export function useTubeAction(
  tubes: readonly HandledTube[],
  onDone?: (reply: ActionReply) => void,
  onError?: (error: AppError) => void,
) {
  const invalidate = useInvalidate()
  const onHandled = use(OnTubesHandled)
  const mutation = useAction('tubes.actOnMany', {
    invalidates: TUBE_READS,
    onSuccess(reply, action) {
      const refresh = () => invalidate(...CORRECTED, ...TUBE_READS)
      // A shipment is taken back on its own page.
      const id = action.action === 'send' ? null : reply.id
      notifySuccess(<DoneNotice text={describeDone(action, reply)} id={id} refresh={refresh} />)
      onHandled?.()
      onDone?.(reply)
    },
    onError(error) {
      // Someone may have moved a tube, or taken the position: show things as they are now.
      void invalidate(...TUBE_READS)
      onError?.(error)
    },
  })
  return {
    act: (action: TubeAction) =>
      mutation.mutate({ ...action, tubes: tubes.map(({ id, version }) => ({ id, version })) }),
    error: mutation.error,
    pending: mutation.isPending,
  }
}
