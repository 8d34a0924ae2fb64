import type { AppError } from '../../../electron/domain/app-error.ts'
import type { TubeAction } from '../../../electron/domain/tubes/schemas.ts'
import { describeLocation, type Whereabouts } from '../../../electron/domain/tubes/whereabouts.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction, useInvalidate } from '../../ui/use-call.ts'
import { TUBE_READS } from './links.ts'

export interface HandledTube extends Whereabouts {
  id: number
  code: string
  version?: number | null
}

export interface TubeDialogProps {
  tube: HandledTube
  onClose(): void
}

export function useTubeAction(tube: HandledTube, onDone?: () => void, onError?: (error: AppError) => void) {
  const invalidate = useInvalidate()
  const mutation = useAction('tubes.act', {
    invalidates: TUBE_READS,
    onSuccess(changed) {
      notifySuccess(`${changed.code}: ${describeLocation(changed)}`, 4000)
      onDone?.()
    },
    onError(error) {
      // Someone may have moved the tube, or taken the position: show things as they are now.
      void invalidate(...TUBE_READS)
      onError?.(error)
    },
  })
  return {
    act: (action: TubeAction) => mutation.mutate({ ...action, id: tube.id, version: tube.version }),
    error: mutation.error,
    pending: mutation.isPending,
  }
}
