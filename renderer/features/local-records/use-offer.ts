import { useAction, useCall } from '../../ui/use-call.ts'

const KEY = 'localRecords.answered'

/** Each person has their own records to bring, so each is asked, and the answer is kept with their drafts. */
export function useOffer() {
  const answered = useCall('workstationDrafts.read', { key: KEY })
  const write = useAction('workstationDrafts.write', { onSuccess: () => answered.refetch() })
  return { isOpen: answered.data === null, settle: () => write.mutate({ key: KEY, value: true }) }
}
