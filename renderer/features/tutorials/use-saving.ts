import { notifyError, notifySaved } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

/** Saves a PDF where the person chooses, and says how it went. */
export function useSaving<N extends 'tutorials.saveManual' | 'contentFiles.save'>(channel: N) {
  return useAction(channel, {
    onSuccess: (file) => file && notifySaved(file),
    onError: (error) => notifyError(error),
  })
}
