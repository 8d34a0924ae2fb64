import type { Printed } from '../../../preload/channels/tubes.ts'
import { notifyError, notifySaved, notifySuccess } from '../../ui/notify.tsx'

/** For a print that has no dialog of its own to report in. */
export const TELL_PRINTED = {
  onSuccess(outcome: Printed): void {
    if (outcome === 'printed') notifySuccess('Enviado para a impressora.')
    else if (outcome) notifySaved(outcome)
  },
  onError(error: { code: string }): void {
    if (error.code !== 'CANCELLED') notifyError(error)
  },
}
