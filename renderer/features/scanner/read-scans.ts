import { isTextField, keepChoice } from '../../ui/use-scan.ts'

/** A scanner types faster than this from key to key; a person does not keep it up. */
const KEY_GAP_MS = 80
/** Once it is plainly a scanner, a busy computer may deliver its keys late. */
const PATIENT_GAP_MS = 600
const MIN_LENGTH = 4
const PREFIX = 'BIONABIO-'
const MODIFIERS = ['Shift', 'CapsLock', 'AltGraph']

/**
 * Tells a keyboard-like scanner from a person, by its speed and its closing Enter or Tab, however late that comes.
 * Outside text fields any code counts, and our own ids at any speed.
 * Inside one only our own ids do, since a microchip may be scanned into its field; their keys are held back, so
 * that they never touch what the person has typed, and are typed after all if no scan comes of them. A field marked
 * `data-scan-field` takes its own scans. Returns the function that stops listening.
 */
export function readScans(onScan: (code: string) => void): () => void {
  let keys = ''
  /** All that was typed outside text fields, pauses or not. */
  let unhurried = ''
  let held = false
  let lastAt = 0
  let restoreChoice: (() => void) | undefined
  let timer: number | undefined
  const gap = (): number => (held && keys.length >= MIN_LENGTH ? PATIENT_GAP_MS : KEY_GAP_MS)

  function reset(): void {
    clearTimeout(timer)
    keys = ''
    held = false
    restoreChoice = undefined
  }

  function release(): void {
    const text = held ? keys : ''
    reset()
    // The one way to type into a field that keeps its undo history and tells React.
    if (text) document.execCommand('insertText', false, text)
  }

  function forget(): void {
    unhurried = ''
    release()
  }

  function swallow(event: KeyboardEvent): void {
    event.preventDefault()
    event.stopImmediatePropagation()
  }

  function onKey(event: KeyboardEvent): void {
    const { key, target } = event
    if (MODIFIERS.includes(key)) return
    const ends = key === 'Enter' || key === 'Tab'
    if (!ends && event.timeStamp - lastAt > gap()) release()
    lastAt = event.timeStamp
    const ours = unhurried.toUpperCase().lastIndexOf(PREFIX)
    const code = ours < 0 ? keys : unhurried.slice(ours)
    if (ends && code.length >= (held ? PREFIX.length + 1 : MIN_LENGTH)) {
      swallow(event)
      restoreChoice?.()
      reset()
      unhurried = ''
      return onScan(code)
    }
    if (key.length !== 1 || event.repeat || event.ctrlKey || event.metaKey || event.isComposing)
      return forget()
    if (target instanceof HTMLSelectElement) restoreChoice ??= keepChoice(target)
    if (!isTextField(target)) {
      keys += key
      unhurried += key
      return
    }
    const isOurs = PREFIX.startsWith((keys + key).toUpperCase().slice(0, PREFIX.length))
    if (!isOurs || target.type === 'password' || 'scanField' in target.dataset) return release()
    swallow(event)
    keys += key
    held = true
    clearTimeout(timer)
    timer = window.setTimeout(release, gap())
  }

  const listening = new AbortController()
  const options = { capture: true, signal: listening.signal }
  window.addEventListener('keydown', onKey, options)
  window.addEventListener('pointerdown', forget, options)
  window.addEventListener('focusin', ({ target }) => isTextField(target) && !held && forget(), options)
  return () => {
    listening.abort()
    release()
  }
}
