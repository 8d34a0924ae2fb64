/** A scanner types faster than this from key to key; a person does not keep it up. */
const KEY_GAP_MS = 80
/** Once it is plainly a scanner, a busy computer may deliver its keys late. */
const PATIENT_GAP_MS = 600
const MIN_LENGTH = 4
const PREFIX = 'BIONABIO-'
const MODIFIERS = ['Shift', 'CapsLock', 'AltGraph']

function isTextField(target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement {
  const takesText =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && !/^(checkbox|radio|button|submit)$/.test(target.type))
  return takesText && !target.readOnly
}

/** Typing in a native list picks an option. Returns the function that picks the present one again. */
function keepChoice(list: HTMLSelectElement): () => void {
  const { value } = list
  return () => {
    if (list.value === value) return
    list.value = value
    list.dispatchEvent(new Event('change', { bubbles: true }))
  }
}

/**
 * Tells a keyboard-like scanner from a person, by its speed and its closing Enter or Tab. Outside text fields any code
 * counts. Inside one only our own ids do, since a microchip may be scanned into its field; their keys are held back, so
 * that they never touch what the person has typed, and are typed after all if no scan comes of them. A field marked
 * `data-scan-field` takes its own scans. Returns the function that stops listening.
 */
export function readScans(onScan: (code: string) => void): () => void {
  let keys = ''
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

  function swallow(event: KeyboardEvent): void {
    event.preventDefault()
    event.stopImmediatePropagation()
  }

  function onKey(event: KeyboardEvent): void {
    const { key, target } = event
    if (MODIFIERS.includes(key)) return
    if (event.timeStamp - lastAt > gap()) release()
    lastAt = event.timeStamp
    if ((key === 'Enter' || key === 'Tab') && keys.length >= (held ? PREFIX.length + 1 : MIN_LENGTH)) {
      const code = keys
      swallow(event)
      restoreChoice?.()
      reset()
      return onScan(code)
    }
    if (key.length !== 1 || event.repeat || event.ctrlKey || event.metaKey || event.isComposing)
      return release()
    if (target instanceof HTMLSelectElement) restoreChoice ??= keepChoice(target)
    if (!isTextField(target)) return void (keys += key)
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
  window.addEventListener('pointerdown', release, options)
  return () => {
    listening.abort()
    release()
  }
}
