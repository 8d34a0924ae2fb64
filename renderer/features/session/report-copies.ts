import { appState } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'

/** Tells the main process what the person copies, so that it can take it off the clipboard when they leave. */
export function reportCopies(): void {
  for (const type of ['copy', 'cut'] as const)
    window.addEventListener(type, () => {
      const { user, locked } = appState().session
      if (user && !locked)
        void call('session.noteCopied', { text: String(getSelection()) }).catch(() => undefined)
    })
}
