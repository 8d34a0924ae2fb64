import { Text } from '@mantine/core'
import { counted } from '../../../electron/domain/counts.ts'
import { describeRemaining } from '../../../electron/domain/tubes/amounts.ts'
import { describeLocation } from '../../../electron/domain/tubes/whereabouts.ts'
import type { TubeDialogProps } from './use-tube-action.tsx'

/** At the top of a dialog: which tubes it is about. */
export function ChosenTubes({ tubes }: Pick<TubeDialogProps, 'tubes'>) {
  const [tube, another] = tubes
  if (!tube || another)
    return (
      <Text size="sm" fw={600}>
        {counted(tubes.length, 'tubo')}
      </Text>
    )
  const left = describeRemaining(tube)
  return (
    <Text size="sm">
      <strong>{tube.code}</strong> · Agora: {describeLocation(tube)} ·{' '}
      {left ? `Restam ${left}` : 'Quantidade desconhecida'}
    </Text>
  )
}
