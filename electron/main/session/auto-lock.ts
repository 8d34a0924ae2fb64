import { powerMonitor, type WebContents } from 'electron'
import type { Session } from './session.ts'

const CHECK_INTERVAL_MS = 1000
const DELIBERATE_INPUT = new Set(['mouseDown', 'mouseWheel', 'rawKeyDown', 'keyDown', 'gestureTap'])

/**
 * Idleness is measured in this window and not system-wide: on a shared computer, someone else
 * working in another program must not keep the session open.
 */
export function lockWhenUnattended(session: Session, contents: WebContents): void {
  contents.on('input-event', (_event, input) => {
    if (DELIBERATE_INPUT.has(input.type)) session.noteActivity()
  })
  setInterval(() => session.lockIfIdle(), CHECK_INTERVAL_MS).unref()
  powerMonitor.on('suspend', () => session.lock())
  powerMonitor.on('lock-screen', () => session.lock())
}
