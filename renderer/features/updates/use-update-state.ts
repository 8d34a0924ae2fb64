import { useQueryClient } from '@tanstack/react-query'
import type { UpdateState } from '../../../preload/channels/updates.ts'
import { useAppEvent, useCall } from '../../ui/use-call.ts'

export function useUpdateState(): UpdateState | undefined {
  const client = useQueryClient()
  useAppEvent('updates.changed', (state) => client.setQueryData(['updates.state', undefined], state))
  return useCall('updates.state', undefined).data
}
