import { isConnectionError } from '../../../electron/domain/app-error.ts'
import { REVOKED_MESSAGE } from '../../../electron/domain/sync/schemas.ts'
import { notifyError, notifySuccess, notifyWarning } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { describeOutcome, SYNCED } from './wording.ts'

const OUT_OF_REACH =
  'O laboratório está fora de alcance. Tudo continua guardado neste computador, e irá sozinho quando ele responder.'

export function useSync() {
  return useAction('field.sync', {
    invalidates: SYNCED,
    onSuccess: (outcome) =>
      outcome.revoked ? notifyWarning(REVOKED_MESSAGE) : notifySuccess(describeOutcome(outcome)),
    onError: (error) =>
      isConnectionError(error) ? notifyWarning(OUT_OF_REACH) : notifyError(error, 'Erro ao sincronizar'),
  })
}
