import { notifyError, notifySaved } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

/** Saving and opening the documents that the sign-up page hands out. */
export function useTemplate() {
  const onError = (error: unknown) => notifyError(error)
  return {
    save: useAction('signUpTemplates.save', { onSuccess: (file) => file && notifySaved(file), onError })
      .mutate,
    open: useAction('signUpTemplates.open', { onError }).mutate,
  }
}
