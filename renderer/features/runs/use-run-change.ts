import { useQueryClient } from '@tanstack/react-query'
import type { AppError } from '../../../electron/domain/app-error.ts'
import type { Run } from '../../../electron/domain/runs/schemas.ts'
import { useInvalidate } from '../../ui/use-call.ts'

/** The options of an action that answers with its run. The page shows that at once, so the next action has its version. */
export function useRunChange(onDone?: () => void, onFailed?: (error: AppError) => void) {
  const client = useQueryClient()
  const invalidate = useInvalidate()
  return {
    invalidates: ['runs.list', 'attachments.', 'changes.'],
    onSuccess(run: Run): void {
      client.setQueryData(['runs.read', { uuid: run.uuid }], { run })
      onDone?.()
    },
    onError(error: AppError): void {
      if (error.status === 409) void invalidate('runs.read')
      onFailed?.(error)
    },
  }
}
