import { appState, onAppState } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'

function onKey(event: KeyboardEvent): void {
  if (appState().session.locked) event.stopImmediatePropagation()
  else if (event.type === 'keydown' && (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'l') {
    event.preventDefault()
    void call('session.lock')
  }
}

/**
 * Hides the page while locked, and keeps keys from its listeners: Escape must not close a hidden dialog,
 * nor a typed password reach the barcode reader. Must run before the page adds any listener.
 */
export function shieldLockedPage(): void {
  for (const type of ['keydown', 'keypress', 'keyup'] as const) window.addEventListener(type, onKey, true)
  // Menus and drop-downs close on a click outside them, and drop zones listen on the whole window.
  for (const type of ['mousedown', 'drop', 'paste'] as const)
    document.getElementById('lock')?.addEventListener(type, (event) => event.stopPropagation())

  let left: { focus: Element | null; scrollY: number } | null = null
  function apply(locked: boolean): void {
    if (locked === (left !== null)) return
    const place = left
    left = locked ? { focus: document.activeElement, scrollY: window.scrollY } : null
    document.body.toggleAttribute('data-locked', locked)
    if (!place) return
    if (place.focus instanceof HTMLElement) place.focus.focus({ preventScroll: true })
    window.scrollTo(0, place.scrollY)
  }
  apply(appState().session.locked)
  onAppState(({ session }, previous) => {
    // When the person leaves from the lock screen, their page stays hidden until it is reloaded.
    if (session.user || !previous.session.user) apply(session.locked)
  })
}
